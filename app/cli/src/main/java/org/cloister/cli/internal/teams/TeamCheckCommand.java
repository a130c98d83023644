package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.CheckReports;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Checking;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Verify the team's whole log, and every record that it names.",
        footer = {"  cloister team check", "  cloister team check --repair      after a fork, or a restore from backup"
        })
final class TeamCheckCommand implements Action {
    @Option(
            names = "--repair",
            description = "Merge a fork, and put back what this profile has seen and the folder has lost.")
    boolean repair;

    @Override
    public Report run(Session session) throws IOException {
        Checking checking = session.workspace().checking();
        session.output().status().show("Checking");
        return CheckReports.of(
                repair ? checking.repairTeam(session.teamFolder()) : checking.checkTeam(session.teamFolder()));
    }
}
