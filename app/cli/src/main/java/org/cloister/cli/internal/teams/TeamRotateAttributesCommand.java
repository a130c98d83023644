package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Start an attribute epoch, keeping every grant.",
            "In a team with no grant yet, this makes the key that sealing needs."
        },
        footer = "  cloister team rotate-attributes")
final class TeamRotateAttributesCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        session.output().status().show("Issuing keys");
        int holders = session.administration().rotateAttributes();
        return new Report(new Json().with("holders", holders))
                .line("Started an attribute epoch, with new keys for " + Text.count(holders, "holder") + ".");
    }
}
