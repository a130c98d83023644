package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.TeamStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Take up auditing a team that names this profile's key.", "It enrols no device."},
        footer = "  cloister team audit ~/Sync/team --team-code 7GQ2M-0XK4D-9RTVB-H3N8C-5WZ1E")
final class TeamAuditCommand implements Action {
    @Parameters(paramLabel = "DIR", description = "The team's folder, as synced to this machine.")
    Path folder;

    @Option(
            names = "--team-code",
            required = true,
            paramLabel = "CODE",
            description = "The code that the administrator gave you.")
    Code teamCode;

    @Override
    public Report run(Session session) throws IOException {
        TeamStatus status = session.workspace().teams().audit(folder, teamCode).status();
        return new Report(TeamStatusCommand.toJson(status))
                .line(
                        "This profile audits " + status.name() + ". "
                                + (status.oversight().twoPerson()
                                        ? "Each device, and each addition to a group, needs your approval."
                                        : "Each device needs your approval. The administrator alone decides who is in a group."))
                .noteIf(!status.isProtected(), status.protection());
    }
}
