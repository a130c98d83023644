package org.cloister.desktop.internal.check;

import org.cloister.crypto.internal.model.Finding;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.vault.internal.usecase.Checking;
import org.cloister.vault.internal.usecase.TeamView;

/** Verifying a team's whole log, and repairing what that finds. An administrator's repair merges a fork. */
public final class TeamCheckup {
    private static final Texts TEXTS = Texts.of(TeamCheckup.class);

    private TeamCheckup() {}

    public static void start(Shell shell, TeamView team) {
        shell.run(
                TEXTS.get("check", team.name()),
                _ -> shell.workspace().checking().checkTeam(team.folder()),
                result -> offerRepair(shell, team, result));
    }

    private static void offerRepair(Shell shell, TeamView team, Checking.Result result) {
        Form form = describe(shell, team, result);
        if (result.findings().isEmpty()) {
            form.inform();
            return;
        }
        String remedy =
                result.findings().stream().anyMatch(each -> each.kind() == Finding.Kind.FORK) ? "merge" : "repair";
        form.add(Ui.hint(TEXTS.get(remedy + ".about")))
                .cancelLabel(TEXTS.get("close"))
                .submit(
                        TEXTS.get(remedy),
                        () -> _ -> shell.workspace().checking().repairTeam(team.folder()),
                        left -> describe(shell, team, left).inform());
    }

    private static Form describe(Shell shell, TeamView team, Checking.Result result) {
        return Checkup.describe(shell.form(TEXTS.get("result", team.name())), "team", result);
    }
}
