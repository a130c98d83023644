package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.cloister.desktop.internal.check.TeamCheckup;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.vault.internal.usecase.TeamOverview;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;

/** What is seldom done to a team: keeping its keys safe, proving its enclave, and checking its log. */
final class SettingsTab {
    private final Shell shell;
    private final TeamPlace place;
    private final Consumer<TeamView> changed;

    /** The team is handed on when this profile has come to administer it. */
    SettingsTab(Shell shell, TeamPlace place, Consumer<TeamView> changed) {
        this.shell = shell;
        this.place = place;
        this.changed = changed;
    }

    /** The check needs no status, since it is what helps when there is none. */
    Page page() {
        VBox keys = Ui.column();
        Node check = Ui.card(Ui.setting(
                TEXTS.get("health"),
                TEXTS.get("health.about"),
                Ui.button(TEXTS.get("check"), () -> TeamCheckup.start(shell, place.team()))));
        return new Page(
                Ui.scrolling(keys, Ui.heading(TEXTS.get("upkeep")), check),
                place.follow(TeamOverview::status, team -> keys.getChildren().setAll(describe(team))));
    }

    private List<Node> describe(TeamStatus team) {
        Replications replications = new Replications(shell, place.team(), team, changed);
        List<Node> holders = new ArrayList<>(replications.rows());
        String auditor = TEXTS.get(team.audits() ? "auditor.own" : "auditor.other") + " "
                + TEXTS.get(team.oversight().twoPerson() ? "auditor.twoPerson" : "auditor.devices");
        Button key = Ui.button(
                TEXTS.get("auditor.show"),
                () -> shell.form(TEXTS.get("auditor.key"))
                        .add(AuditTeam.view(team.oversight().auditor()))
                        .inform());
        holders.add(Ui.setting(TEXTS.get("auditor"), auditor, key));
        List<Node> parts = new ArrayList<>(List.of(Ui.heading(TEXTS.get("holders"))));
        if (place.duties().holdsKey()) {
            Instant last = team.survival().backedUp();
            holders.add(Ui.setting(
                    TEXTS.get("backup.row"),
                    last == null ? TEXTS.get("backup.never") : TEXTS.get("backup.last", Ui.time(last)),
                    Ui.button(TEXTS.get("backup"), () -> Backup.write(shell, place.team()))));
        }
        parts.add(Ui.card(holders.toArray(Node[]::new)));
        if (place.duties().holdsKey()) {
            Node attest = Ui.setting(
                    TEXTS.get("attest.row"),
                    TEXTS.get("attest.about"),
                    Ui.button(TEXTS.get("attest"), () -> Certificates.attest(shell, place.team(), team)));
            parts.add(Ui.heading(TEXTS.get("enclave")));
            parts.add(team.administers() ? Ui.card(attest, replications.upgradeRow()) : Ui.card(attest));
        }
        return parts;
    }
}
