package org.cloister.cli.internal.machines;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.vault.internal.usecase.Machines;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "As the auditor, withdraw certificates.",
            "If this profile administers too, it starts an attribute epoch, so that keys already given open nothing new."
        },
        footer = "  cloister monitor withdraw web1 image-6")
final class MonitorWithdrawCommand implements Action {
    @Parameters(arity = "1..*", paramLabel = "NAME", description = "As `cloister monitor list` shows it.")
    List<String> names;

    @Override
    public Report run(Session session) throws IOException {
        Machines.Withdrawal done = session.team().machines().withdraw(names);
        List<Certified> certificates = done.certificates();
        Report report = new Report(new Json()
                .with(
                        "withdrawn",
                        certificates.stream().map(MachineReports::toJson).toList())
                .with("newEpoch", done.keys() == Machines.Keys.OUTDATED));
        certificates.forEach(each -> report.line("Withdrew " + MachineReports.describe(each) + "."));
        if (done.keys() == Machines.Keys.OUTDATED) {
            report.line("Started an attribute epoch: keys that nodes have kept open nothing that is sealed in it.");
        }
        return report.noteIf(
                        done.keys() == Machines.Keys.STILL_GOOD,
                        "A key that a node has kept still opens what is sealed from now on. To end that, an"
                                + " administrator runs: cloister team rotate-attributes")
                .noteIf(
                        certificates.stream().anyMatch(Certified.Monitor.class::isInstance),
                        "That monitor's host still holds the team's authority, and customers who lack the team's folder"
                                + " would accept its certificate until it ends.");
    }
}
