package org.cloister.desktop.teams;

import static org.cloister.desktop.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.desktop.shell.FolderInput;
import org.cloister.desktop.shell.Page;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Trouble;
import org.cloister.desktop.shell.Ui;
import org.cloister.vault.TeamStatus;
import org.cloister.vault.TeamView;

/** Where this computer stands in a team, and the code that someone must be told next. */
final class OverviewTab {
    private OverviewTab() {}

    /** The team is handed on after it has been joined anew, or found in another folder. */
    static Page page(Shell shell, TeamPlace place, Consumer<TeamView> changed) {
        VBox standing = Ui.column();
        Runnable fill = () -> standing.getChildren()
                .setAll(place.trouble()
                        .getValue()
                        .map(trouble -> List.of(troubleView(trouble)))
                        .or(() -> place.overview().getValue().map(read -> describe(shell, read.status(), changed)))
                        .orElse(List.of()));
        // A request or a log entry must not redraw a code that is being read aloud.
        Subscription followed = place.follow(
                        read -> Optional.ofNullable(read.status().device()), _ -> fill.run())
                .and(place.trouble().subscribe(_ -> fill.run()));
        Button locate = Ui.button(TEXTS.get("locate"), () -> locate(shell, place.team(), changed));
        Node folder = Ui.card(
                Ui.setting(TEXTS.get("folder"), shell.abbreviate(place.team().folder()), locate));
        return new Page(Ui.scrolling(standing, folder), followed);
    }

    static Node troubleView(Trouble trouble) {
        return trouble.kind() == Trouble.Kind.SYNCING
                ? Ui.column(
                        Ui.callout(Ui.Tone.WARNING, trouble.title(), TEXTS.get("syncing")),
                        Ui.styled(Ui.muted(trouble.message()), "small"))
                : trouble.view();
    }

    private static List<Node> describe(Shell shell, TeamStatus team, Consumer<TeamView> changed) {
        TeamStatus.Device device = team.device();
        List<Node> parts = new ArrayList<>();
        List<Node> facts = new ArrayList<>();
        Button join = Ui.button(TEXTS.get("join.again"), () -> JoinTeam.again(shell, team, changed));
        if (device == null) {
            facts.add(Ui.setting(TEXTS.get("device"), TEXTS.get("device.none"), join));
        } else if (device.standing() == TeamStatus.Standing.ENROLLED) {
            facts.add(Ui.setting(TEXTS.get("device"), TEXTS.get("device.enrolled", device.address())));
        } else if (device.standing() == TeamStatus.Standing.PENDING) {
            parts.add(Ui.callout(Ui.Tone.INFO, TEXTS.get("pending"), TEXTS.get("pending.why", device.address())));
            parts.add(Codes.view(TEXTS.get("code.device"), device.code()));
        } else {
            parts.add(Ui.callout(Ui.Tone.WARNING, TEXTS.get("voided"), TEXTS.get("voided.why", device.address())));
            parts.add(Ui.row(join));
        }
        if (parts.isEmpty()) {
            parts.add(Ui.text(TEXTS.get("invite")));
            parts.add(Codes.view(TEXTS.get("code.team"), team.code()));
        }
        String protection = team.isProtected() ? "protected" : "unprotected";
        facts.add(Ui.setting(TEXTS.get(protection), TEXTS.get(protection + ".why")));
        if (team.administers()) {
            facts.add(Ui.setting(
                    TEXTS.get("backup"),
                    TEXTS.get("backup.why", shell.abbreviate(shell.workspace().home()))));
        }
        parts.add(Ui.card(facts.toArray(Node[]::new)));
        return parts;
    }

    private static void locate(Shell shell, TeamView team, Consumer<TeamView> found) {
        FolderInput folder = new FolderInput(shell, TEXTS.get("folder"));
        folder.set(team.folder());
        shell.form(TEXTS.get("locate.title"))
                .text(TEXTS.get("locate.about", team.name()))
                .add(folder.view())
                .submit(
                        TEXTS.get("locate.do"),
                        () -> {
                            Path place = folder.read();
                            return _ -> shell.workspace().teams().select(place);
                        },
                        found);
    }
}
