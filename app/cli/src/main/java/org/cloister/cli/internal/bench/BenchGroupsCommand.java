package org.cloister.cli.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.groups.GroupsBenchmark;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Time each operation on groups of up to a million.",
            "Beside it runs the hybrid baseline, which wraps the key for each member. It takes a few minutes, and needs 1 GB of disk. Your own profile is not touched."
        },
        footer = {
            "  cloister bench groups --plots plots",
            "  cloister bench groups --members 1000,50000 --partition 250"
        })
final class BenchGroupsCommand implements Action {
    @Option(
            names = "--members",
            paramLabel = "N",
            split = ",",
            description = "Sizes of group. Default: 1000,10000,100000,1000000.")
    List<Integer> members = new ArrayList<>();

    @Option(
            names = "--partition",
            paramLabel = "N",
            split = ",",
            description = "Fixed sizes of partition, beside the one that adapts. Default: 250,1000,2000,4000.")
    List<Integer> partitions = new ArrayList<>();

    @Mixin
    BenchOptions options;

    @Override
    public Report run(Session session) throws IOException {
        return options.run(session, new GroupsBenchmark(members, partitions));
    }
}
