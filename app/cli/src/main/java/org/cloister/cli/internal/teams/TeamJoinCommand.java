package org.cloister.cli.internal.teams;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.TeamStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Ask a team to enrol this profile.", "Joining again from another profile adds a device."},
        footer = {
            "  cloister team join ~/Sync/team --as you@example.org \\",
            "      --team-code 7GQ2M-0XK4D-9RTVB-H3N8C-5WZ1E"
        })
final class TeamJoinCommand implements Action {
    @Parameters(paramLabel = "DIR", description = "The team's folder, as synced to this machine.")
    Path folder;

    @Option(names = "--as", required = true, paramLabel = "EMAIL", description = "Your address.")
    Address address;

    @Option(
            names = "--team-code",
            required = true,
            paramLabel = "CODE",
            description = "The code that the administrator gave you.")
    Code teamCode;

    @Option(
            names = "--allow-unprotected",
            description = "Accept a team whose keys its administrator may be able to read.")
    boolean allowUnprotected;

    @Override
    public Report run(Session session) throws IOException {
        TeamStatus team = session.workspace()
                .teams()
                .join(folder, address, teamCode, allowUnprotected)
                .status();
        TeamStatus.Device device = requireNonNull(team.device());
        Report report = new Report(new Json()
                        .with("code", device.code())
                        .with("address", device.address())
                        .with("standing", device.standing())
                        .with("team", team.name())
                        .with("protected", team.isProtected()))
                .noteIf(!team.isProtected(), team.protection());
        if (device.standing() == TeamStatus.Standing.ENROLLED) {
            return report.line(device.address() + " is already enrolled in " + team.name() + ". This device's code is "
                    + device.code() + ".");
        }
        return report.line("Asked to join " + team.name() + " as " + device.address() + ". This device's code is "
                        + device.code() + ".")
                .line(
                        "Send this line to the team's auditor, or else its administrator, by some other way than the team's folder:")
                .line("  " + Text.command("team", "approve", device.address(), "--code", device.code()));
    }
}
