package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Departure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Void all of someone's devices and certificates, as when one is lost, and keep their groups and grants.",
            "They then join again from each device that they still have."
        },
        footer = "  cloister team reset-member a@example.org")
final class TeamResetMemberCommand implements Action {
    @Parameters(arity = "1..*", paramLabel = "EMAIL", description = "Whose devices are voided.")
    List<String> named;

    @Override
    public Report run(Session session) throws IOException {
        List<Address> people = Converters.addresses(named);
        List<Departure> resets = session.administration().reset(people);
        Report report = new Report(new Json()
                .with("reset", resets.stream().map(TeamRemoveCommand::toJson).toList()));
        for (Departure each : resets) {
            report.line("Voided " + Text.count(each.devices(), "device") + " of " + each.address()
                    + (each.groups().isEmpty() ? "." : ", who stays in " + String.join(", ", each.groups()) + "."));
        }
        return report.note(
                        "To come back, they run `cloister team join` on each device, and have its new code approved.")
                .note("Whoever has a lost device and its password can still read what was written before, and the names"
                        + " of files, until a vault's owner runs `cloister rekey`.");
    }
}
