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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Take people out of the team: out of every group, with every grant, device and certificate.",
        footer = {"  cloister team remove a@example.org --dry-run", "  cloister team remove a@example.org b@example.org"
        })
final class TeamRemoveCommand implements Action {
    @Parameters(arity = "1..*", paramLabel = "EMAIL", description = "Who leaves.")
    List<String> named;

    @Option(names = "--dry-run", description = "Show what they would lose, and change nothing.")
    boolean dryRun;

    @Override
    public Report run(Session session) throws IOException {
        List<Address> people = Converters.addresses(named);
        List<Departure> departures = dryRun
                ? session.team().preview().removal(people)
                : session.administration().remove(people);
        Report report = new Report(new Json()
                .with("dryRun", dryRun)
                .with(
                        "removed",
                        departures.stream().map(TeamRemoveCommand::toJson).toList()));
        for (Departure each : departures) {
            report.line((dryRun ? "Would remove " : "Removed ") + each.address() + ", with "
                    + Text.count(each.devices(), "device") + ", from the team"
                    + (each.groups().isEmpty() ? "." : " and from " + String.join(", ", each.groups()) + "."));
            if (!each.holding().isEmpty()) {
                report.line((dryRun ? "They would lose " : "They lost ") + each.holding() + ".");
            }
        }
        if (dryRun) {
            session.team().preview().removalCaveats(people).forEach(report::note);
            return report.note("Nothing was changed.");
        }
        return report.note(Text.AFTER_REMOVAL).note("A vault whose password they know stays open to them.");
    }

    static Json toJson(Departure departure) {
        return GrantReports.with(new Json().with("address", departure.address()), departure.holding())
                .with("groups", departure.groups())
                .with("devices", departure.devices());
    }
}
