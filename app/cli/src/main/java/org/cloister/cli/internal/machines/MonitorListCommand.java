package org.cloister.cli.internal.machines;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.machine.Certified;
import picocli.CommandLine.Command;

@Command(
        description = "List the certificates of nodes, software and monitors that are not withdrawn.",
        footer = "  cloister monitor list --json")
final class MonitorListCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        List<Certified> certificates = session.team().machines().list();
        return new Report(certificates.stream().map(MachineReports::toJson).toList())
                .table(certificates.stream().map(MachineReports::row).toList())
                .noteIf(certificates.isEmpty(), "Nothing is certified. The auditor runs: cloister monitor certify");
    }
}
