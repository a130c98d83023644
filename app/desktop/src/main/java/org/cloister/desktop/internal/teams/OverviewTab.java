package org.cloister.desktop.internal.teams;

import static java.util.stream.Collectors.joining;
import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.crypto.EngineKind;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.vault.internal.usecase.Survival;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;

/** Where this computer stands in a team, what puts the team at risk, and the code that someone must be told next. */
final class OverviewTab {
    private final Shell shell;
    private final TeamPlace place;
    private final Consumer<TeamView> changed;
    private Subscription followed = Subscription.EMPTY;

    /** The team is handed on after it has been joined anew, or found in another folder. */
    OverviewTab(Shell shell, TeamPlace place, Consumer<TeamView> changed) {
        this.shell = shell;
        this.place = place;
        this.changed = changed;
    }

    Page page() {
        VBox trouble = Ui.column();
        followed = place.trouble()
                .subscribe(found -> trouble.getChildren()
                        .setAll(found.map(place::troubleView).stream().toList()));
        // Each part is drawn by itself, so that other news leaves alone a code that is being read aloud.
        VBox standing = Ui.column(
                part(team -> List.of(team.survival().risks(), team.isProtected()), this::warnings),
                part(team -> Optional.ofNullable(team.device()), this::codes),
                part(
                        team -> List.of(Optional.ofNullable(team.device()), Optional.ofNullable(team.certificate())),
                        this::facts));
        Node folder = Ui.card(Ui.setting(
                TEXTS.get("folder"),
                shell.abbreviate(place.team().folder()),
                Ui.button(TEXTS.get("locate"), this::locate)));
        return new Page(
                Ui.scrolling(
                        Ui.shownWhen(place.trouble().map(Optional::isPresent), trouble),
                        Ui.shownWhen(place.trouble().map(Optional::isEmpty), standing),
                        folder),
                followed);
    }

    private Node part(Function<TeamStatus, ?> cause, Function<TeamStatus, List<Node>> drawing) {
        VBox part = Ui.column();
        followed = followed.and(place.follow(read -> cause.apply(read.status()), _ -> {
            TeamStatus team = place.overview().getValue().orElseThrow().status();
            part.getChildren().setAll(drawing.apply(team));
            part.setManaged(!part.getChildren().isEmpty());
        }));
        return part;
    }

    private List<Node> warnings(TeamStatus team) {
        List<Node> warnings = new ArrayList<>();
        if (team.engine() == EngineKind.HARDWARE
                && !team.isProtected()
                && place.duties().holdsKey()) {
            Button attest = Ui.button(TEXTS.get("attest"), () -> Certificates.attest(shell, place.team(), team));
            warnings.add(Ui.callout(Ui.Tone.INFO, TEXTS.get("attest.due"), TEXTS.get("attest.due.why"), attest));
        }
        List<Survival.Risk> risks = team.survival().risks();
        String why = risks.stream().map(risk -> TEXTS.name("risk", risk)).collect(joining(" "));
        if (risks.equals(List.of(Survival.Risk.PROTECTED_AUTHORITY))) {
            warnings.add(Ui.callout(Ui.Tone.WARNING, TEXTS.get("risk"), why));
        } else if (!risks.isEmpty()) {
            Button backUp = Ui.button(TEXTS.get("backup"), () -> Backup.write(shell, place.team()));
            warnings.add(Ui.callout(Ui.Tone.WARNING, TEXTS.get("risk"), why, backUp));
        }
        return warnings;
    }

    private List<Node> codes(TeamStatus team) {
        TeamStatus.Device device = team.device();
        List<Node> parts = new ArrayList<>();
        if (device != null && device.standing() == TeamStatus.Standing.PENDING) {
            String key =
                    team.oversight().twoPerson() || team.administers() != team.audits() ? "pending.auditor" : "pending";
            parts.add(Ui.callout(Ui.Tone.INFO, TEXTS.get(key), TEXTS.get(key + ".why", device.address())));
            parts.add(Codes.view(TEXTS.get("code.device"), device.code()));
        } else if (device != null && device.standing() == TeamStatus.Standing.VOIDED) {
            parts.add(Ui.callout(Ui.Tone.WARNING, TEXTS.get("voided"), TEXTS.get("voided.why", device.address())));
            parts.add(Ui.row(joinButton(team)));
        }
        if (parts.isEmpty() || team.administers()) {
            parts.add(Ui.text(TEXTS.get(team.administers() && !team.audits() ? "invite.auditor" : "invite")));
            parts.add(Codes.view(TEXTS.get("code.team"), team.code()));
        }
        return parts;
    }

    private List<Node> facts(TeamStatus team) {
        TeamStatus.Device device = team.device();
        List<Node> facts = new ArrayList<>();
        if (device == null) {
            String role = team.administers() ? "device.none" : "device.none.auditor";
            facts.add(Ui.setting(TEXTS.get("device"), TEXTS.get(role), joinButton(team)));
        } else if (device.standing() == TeamStatus.Standing.ENROLLED) {
            Button another = Ui.button(
                    TEXTS.get("another"),
                    () -> shell.form(TEXTS.get("another.title"))
                            .text(TEXTS.get("another.how", device.address()))
                            .add(Codes.view(TEXTS.get("code.team"), team.code()))
                            .text(TEXTS.get("another.then"))
                            .inform());
            facts.add(Ui.setting(TEXTS.get("device"), TEXTS.get("device.enrolled", device.address()), another));
        }
        String protection = team.isProtected() ? "protected" : "unprotected";
        facts.add(Ui.setting(TEXTS.get(protection), TEXTS.get(protection + ".why")));
        if (team.certificate() != null) {
            facts.add(Certificates.row(team.certificate()));
        }
        return List.of(Ui.card(facts.toArray(Node[]::new)));
    }

    private Button joinButton(TeamStatus team) {
        return Ui.button(TEXTS.get("join.again"), () -> JoinTeam.again(shell, team, changed));
    }

    private void locate() {
        PathInput folder = new PathInput(shell, TEXTS.get("folder"));
        folder.set(place.team().folder());
        shell.form(TEXTS.get("locate.title"))
                .text(TEXTS.get("locate.about", place.team().name()))
                .add(folder.view())
                .submit(
                        TEXTS.get("locate.do"),
                        () -> {
                            Path found = folder.read();
                            return _ -> shell.workspace().teams().select(found);
                        },
                        changed);
    }
}
