package org.cloister.cli.internal.teams;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Partitioning;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Cut a group into partitions anew, keeping its members and its key.",
            "Smaller partitions unlock sooner; larger ones keep a large group's changes small."
        },
        footer = {"  cloister group repartition everyone --size 500", "  cloister group repartition everyone"})
final class GroupRepartitionCommand implements Action {
    @Parameters(paramLabel = "NAME", description = "The group.")
    String name;

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "Keep partitions near N members, from 8 to 4000. Without it they follow the group's size.")
    @Nullable
    Integer size;

    @Override
    public Report run(Session session) throws IOException {
        Partitioning cut = session.administration().repartitionGroup(name, size);
        return new Report(new Json()
                        .with("group", cut.group())
                        .with("members", cut.members())
                        .with("partitions", cut.partitions())
                        .with("largest", cut.largest()))
                .line(cut.group() + " has " + Text.count(cut.members(), "member") + " in "
                        + Text.count(cut.partitions(), "partition")
                        + (cut.partitions() > 1
                                ? ", the largest of " + Text.count(cut.largest(), "member") + "."
                                : "."));
    }
}
