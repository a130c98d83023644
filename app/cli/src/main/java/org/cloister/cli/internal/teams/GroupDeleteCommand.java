package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.vault.internal.usecase.TeamView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Remove everyone from a group, and end it for good.",
            "Vaults that were shared with it stay open to their owners and their other groups."
        },
        footer = "  cloister group delete interns")
final class GroupDeleteCommand implements Action {
    @Parameters(paramLabel = "NAME", description = "The group.")
    String name;

    @Override
    public Report run(Session session) throws IOException {
        TeamView.GroupSummary was = session.administration().deleteGroup(name);
        return new Report(new Json().with("group", was.name()).with("formerMembers", was.members()))
                .line("Deleted " + was.name() + ", which had " + Text.count(was.members(), "member") + ".")
                .noteIf(was.members() > 0, Text.AFTER_REMOVAL)
                .note("A vault's owner can drop it from the vault's list with: "
                        + Text.command("unshare", "VAULT", "--group", was.name()));
    }
}
