package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Section;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.Duties;
import org.cloister.vault.internal.usecase.TeamView;
import org.kordamp.ikonli.feather.Feather;

/** The profile's teams in the sidebar. While there are none, nothing of them shows but the ways in. */
public final class TeamList {
    /** A group that a vault can be shared with. */
    public record Choice(TeamView team, TeamView.GroupSummary group) {}

    private record Found(TeamView view, Duties duties) {}

    private final Shell shell;
    private final Supplier<List<VaultHandle>> vaults;
    private final ObservableList<TeamPlace> places = FXCollections.observableArrayList();

    /** The vaults are those for which a rekey is offered after a removal. */
    public TeamList(Shell shell, Supplier<List<VaultHandle>> vaults) {
        this.shell = shell;
        this.vaults = vaults;
    }

    public void load() {
        reload(() -> {});
    }

    public Section section() {
        return new Section(
                TEXTS.get("teams"),
                places,
                List.of(
                        new Section.Entrance(TEXTS.get("join"), Feather.USERS, TEXTS.get("join.welcome"), this::join),
                        new Section.Entrance(TEXTS.get("create"), Feather.USER_PLUS, null, this::create),
                        new Section.Entrance(
                                TEXTS.get("audit"), Feather.EYE, null, () -> AuditTeam.start(shell, this::show)),
                        new Section.Entrance(
                                TEXTS.get("restore"), Feather.ARCHIVE, null, () -> Backup.restore(shell, this::show))));
    }

    public void create() {
        CreateTeam.start(shell, this::show);
    }

    public void join() {
        JoinTeam.start(shell, this::show);
    }

    public ObservableValue<Boolean> isEmpty() {
        return Bindings.isEmpty(places);
    }

    /** Reads the teams afresh. One that cannot be read is left out, unless that leaves no group. */
    public Job<List<Choice>> groupsToShareWith() {
        List<TeamView> teams = places.stream().map(TeamPlace::team).toList();
        return _ -> {
            List<Choice> choices = new ArrayList<>();
            CloisterException obstacle = null;
            for (TeamView team : teams) {
                try {
                    team.watchOverview()
                            .poll()
                            .orElseThrow()
                            .groupsToShareWith()
                            .forEach(group -> choices.add(new Choice(team, group)));
                } catch (CloisterException e) {
                    obstacle = e;
                }
            }
            if (choices.isEmpty() && obstacle != null) {
                throw obstacle;
            }
            return choices;
        };
    }

    /** Goes to a team that is new, whose folder has moved, or in which the profile has new duties. */
    void show(TeamView team) {
        reload(() -> places.stream().filter(place -> place.isOf(team)).forEach(shell::go));
    }

    List<VaultHandle> vaults() {
        return vaults.get();
    }

    private void reload(Runnable then) {
        shell.load(
                _ -> {
                    List<Found> found = new ArrayList<>();
                    for (TeamView team : shell.workspace().teams().list()) {
                        found.add(new Found(team, team.duties()));
                    }
                    return found;
                },
                found -> {
                    List<TeamPlace> next = found.stream().map(this::placeOf).toList();
                    places.stream().filter(old -> !next.contains(old)).forEach(TeamPlace::close);
                    places.setAll(next);
                    then.run();
                });
    }

    private TeamPlace placeOf(Found found) {
        return places.stream()
                .filter(place -> place.isOf(found.view()) && place.duties().equals(found.duties()))
                .findFirst()
                .orElseGet(() -> new TeamPlace(shell, this, found.view(), found.duties()));
    }
}
