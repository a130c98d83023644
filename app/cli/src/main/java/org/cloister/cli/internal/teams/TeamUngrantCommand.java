package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Take away someone's attributes and key policy, or those that are named.",
            "It takes effect at once, and the other holders get new keys."
        },
        footer = {"  cloister team ungrant a@example.org", "  cloister team ungrant a@example.org level dept=finance"})
final class TeamUngrantCommand implements Action {
    @Parameters(index = "0", paramLabel = "EMAIL", description = "Who loses them.")
    String address;

    @Parameters(index = "1..*", paramLabel = "ATTR", description = "An attribute, or a name for all its values.")
    List<String> attributes = List.of();

    @Option(names = "--key-policy", description = "Their key policy.")
    boolean keyPolicy;

    @Override
    public Report run(Session session) throws IOException {
        Address person = Address.parse(address);
        List<String> named = AttributeArguments.checked(attributes);
        session.output().status().show("Issuing keys");
        GrantChange change = session.administration().ungrant(person, named, keyPolicy);
        return GrantReports.of(change, false).noteIf(change.isEmpty(), "The grant that was waiting for them is void.");
    }
}
