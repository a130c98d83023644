package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.team.internal.model.AuditorKey;
import picocli.CommandLine.Command;

@Command(
        description = {"Print the key by which a new team can name this profile as its auditor.", "It is no secret."},
        footer = "  cloister team auditor-key")
final class TeamAuditorKeyCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        AuditorKey key = session.workspace().teams().auditorKey();
        return new Report(new Json().with("key", key))
                .line(key.toString())
                .note("Send it to the administrator, who adds it to `cloister team init` as --auditor KEY.");
    }
}
