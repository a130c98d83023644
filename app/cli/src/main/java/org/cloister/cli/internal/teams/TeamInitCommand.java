package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Oversight;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.Teams;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Create a team that this profile administers.",
        footer = {
            "  cloister team init ~/Sync/team --name Acme --as you@example.org",
            "  cloister team init ~/Sync/team --name Acme --two-person --auditor \\",
            "      CAK1-000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFR-WSDG-5ENT-J17P",
            "  cloister team init ~/Sync/team --name Acme --allow-unprotected      without SGX hardware"
        })
final class TeamInitCommand implements Action {
    @Parameters(paramLabel = "DIR", description = "An empty or new folder that everyone in the team can sync.")
    Path folder;

    @Option(names = "--name", required = true, paramLabel = "NAME", description = "The team's name.")
    String name;

    @Option(names = "--as", paramLabel = "EMAIL", description = "Also enrol yourself, under this address.")
    @Nullable
    Address creator;

    @Option(
            names = "--auditor",
            paramLabel = "KEY",
            description = "Have someone else approve devices: the key that `team auditor-key` showed them.")
    @Nullable
    AuditorKey auditor;

    @Option(names = "--two-person", description = "Have that auditor approve every addition to a group too.")
    boolean twoPerson;

    @Option(
            names = "--allow-unprotected",
            description = "Accept an engine that does not hide the team's keys from this machine.")
    boolean allowUnprotected;

    @Override
    public Report run(Session session) throws IOException {
        if (twoPerson && auditor == null) {
            throw CloisterException.invalidInput("--two-person needs the second person's key, as --auditor KEY."
                    + " They get it from `cloister team auditor-key`.");
        }
        session.output().status().show("Making the team's keys");
        Teams teams = session.workspace().teams();
        TeamStatus team = (auditor == null
                        ? teams.create(folder, name, creator, allowUnprotected)
                        : teams.create(folder, name, creator, new Oversight(auditor, twoPerson), allowUnprotected))
                .status();
        Report report = new Report(TeamStatusCommand.toJson(team))
                .line("Created the team " + team.name()
                        + (creator == null || auditor != null ? "" : ", with " + creator + " enrolled")
                        + ". Its code is " + team.code() + ".");
        if (auditor != null) {
            report.line("Send the auditor this, by some other way than the team's folder:")
                    .line("  " + Text.command("team", "audit", team.folder(), "--team-code", team.code()));
            TeamStatus.Device device = team.device();
            if (device != null) {
                report.line("  " + Text.command("team", "approve", device.address(), "--code", device.code()));
            }
        }
        boolean onHardware = session.workspace().engine().isProtected();
        return report.line("Send each member this line, by some other way than the team's folder:")
                .line("  "
                        + Text.command("team", "join", team.folder(), "--as", "EMAIL", "--team-code", team.code())
                        + (onHardware ? "" : " --allow-unprotected"))
                .note(
                        onHardware
                                ? "Before anyone joins, prove its protection: cloister team attest"
                                : team.protection());
    }
}
