package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.vault.internal.usecase.TeamView;
import picocli.CommandLine.Command;

@Command(
        description = "List the team's groups.",
        footer = {"  cloister group list", "  cloister group list --json"})
final class GroupListCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        List<TeamView.GroupSummary> groups = session.team().groups();
        return new Report(groups.stream()
                        .map(group -> new Json().with("name", group.name()).with("members", group.members()))
                        .toList())
                .table(groups.stream()
                        .map(group -> List.of(group.name(), Text.count(group.members(), "member")))
                        .toList())
                .noteIf(
                        groups.isEmpty(),
                        "The team has no groups. Its administrator makes one with `cloister group create`.");
    }
}
