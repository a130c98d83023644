package org.cloister.cli.internal.machines;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.server.internal.monitor.AttestedMonitor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "As a customer, check that a monitor is in the state that its auditor certified.",
        footer = "  cloister monitor attest --monitor http://127.0.0.1:8470 --team-code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W")
final class MonitorAttestCommand implements Action {
    @Mixin
    CustomerOptions customer = new CustomerOptions();

    @Override
    public Report run(Session session) throws IOException {
        AttestedMonitor monitor = customer.attest(session);
        return new Report(MachineReports.toJson(monitor))
                .line("Attested " + MachineReports.describe(monitor.certificate()) + ".")
                .line("It serves " + monitor.team() + ", in the attribute epoch " + MachineReports.idOf(monitor.epoch())
                        + ".");
    }
}
