package org.cloister.cli.internal.machines;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Resident;
import org.cloister.cli.internal.shell.Session;
import org.cloister.server.internal.ListenAddress;
import org.cloister.server.internal.monitor.Monitor;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Tpm;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "As an administrator, run the monitor until it is interrupted.",
            "It gives keys to nodes that prove a certified state, and proves its own to customers."
        },
        footer = "  cloister monitor serve --tpm device:/dev/tpmrm0 --listen 0.0.0.0:8470")
final class MonitorServeCommand implements Action {
    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Port 0 takes any that is free. Default: 127.0.0.1:8470.")
    String listen = "127.0.0.1:8470";

    @Option(names = "--tpm", paramLabel = "TCTI", description = "This host's TPM. Without it, only nodes are served.")
    @Nullable
    String tcti;

    @Override
    public Report run(Session session) throws IOException {
        Monitor.Options options = new Monitor.Options(
                ListenAddress.parse(listen),
                tcti == null ? null : Tpm.at(tcti),
                Monitor.LARGEST_BATCH,
                session.output()::note);
        TeamView team = session.team();
        try (Monitor monitor = Monitor.start(team, options)) {
            boolean isProtected = team.status().isProtected();
            session.output()
                    .announce(new Report(new Json()
                                    .with("url", monitor.uri())
                                    .with("code", team.code())
                                    .with("protected", isProtected)
                                    .with("pid", ProcessHandle.current().pid()))
                            .line("The monitor of " + team.name() + " listens at " + monitor.uri())
                            .line("Team code: " + team.code())
                            .noteIf(!isProtected, MachineReports.UNPROTECTED)
                            .noteIf(tcti == null, "Without --tpm, customers cannot attest this monitor."));
            Resident.stay(new CountDownLatch(1)::await);
        } catch (InterruptedException _) {
            // The one way to stop it.
        }
        return new Report(new Json()).note("The monitor has stopped.");
    }
}
