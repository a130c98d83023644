package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.vault.internal.usecase.Admission;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Give someone attributes, or a key policy.",
            "They can then open what is sealed to match, older data too.",
            "An attribute replaces any that they hold under its name; they keep the rest.",
            "A separate auditor's approval waits for `team issue`."
        },
        footer = {
            "  cloister team grant a@example.org dept=finance level=3 'site=\"New York\"'",
            "  cloister team grant a@example.org --key-policy 'kind=memo and year>=2020'"
        })
final class TeamGrantCommand implements Action {
    @Parameters(index = "0", paramLabel = "EMAIL", description = "Who gets them. They need not have joined yet.")
    String address;

    @Parameters(index = "1..*", paramLabel = "ATTR", description = "name, name=text or name=number.")
    List<String> attributes = List.of();

    @Option(
            names = "--key-policy",
            paramLabel = "EXPR",
            description = "Instead, a policy that opens what is sealed to attributes which meet it.")
    @Nullable
    String keyPolicy;

    @Override
    public Report run(Session session) throws IOException {
        Address person = Address.parse(address);
        Terms terms = terms();
        Admission admission = session.admission();
        session.output().status().show("Issuing keys");
        GrantChange change = admission.grant(person, terms);
        return GrantReports.of(change, admission.awaitsIssue() && !change.isEmpty())
                .noteIf(
                        !session.team().isEnrolled(person),
                        person + " has no device yet, and gets the keys with the first that is approved.");
    }

    private Terms terms() throws CloisterException {
        if (attributes.isEmpty() == (keyPolicy == null)) {
            throw CloisterException.invalidInput("Give either attributes, such as dept=finance, or --key-policy EXPR.");
        }
        return keyPolicy == null
                ? Attributes.parse(String.join(", ", AttributeArguments.checked(attributes)))
                : Policy.parse(keyPolicy);
    }
}
