package org.cloister.cli;

import java.io.IOException;
import org.cloister.team.Address;
import org.cloister.team.Code;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Enrol a device whose code its person has told you.",
        footer = "  cloister team approve a@example.org --code 4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W")
final class TeamApproveCommand implements Action {
    @Parameters(paramLabel = "EMAIL", description = "Who asked to join.")
    Address address;

    @Option(
            names = "--code",
            required = true,
            paramLabel = "CODE",
            description = "The code that `team join` showed them.")
    Code code;

    @Override
    public Report run(Session session) throws IOException {
        boolean changed = session.administration().approve(address, code);
        return new Report(new Json().with("address", address).with("code", code).with("changed", changed))
                .line(
                        changed
                                ? "Enrolled a device of " + address + "."
                                : "That device of " + address + " was already enrolled.")
                .noteIf(
                        changed,
                        "It opens the vaults of their groups. To add them to one: "
                                + Text.command("group", "add", "NAME", address));
    }
}
