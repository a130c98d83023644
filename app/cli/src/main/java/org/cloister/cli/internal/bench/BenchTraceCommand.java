package org.cloister.cli.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.groups.TraceBenchmark;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Replay a history of joining and leaving.",
            "Beside it runs the hybrid baseline, which wraps the key for each member. It takes a few minutes. Your own profile is not touched."
        },
        footer = {"  cloister bench trace linux --plots plots", "  cloister bench trace history.csv --partition 250"})
final class BenchTraceCommand implements Action {
    @Parameters(
            paramLabel = "FILE|linux|mix",
            description = "Lines of add,NAME and remove,NAME; or a trace shaped like the Linux kernel's authors;"
                    + " or 11 traces with 0 to 100%% removals.")
    String source;

    @Option(
            names = "--partition",
            paramLabel = "N",
            split = ",",
            description = "Fixed sizes of partition, beside the one that adapts. Default: three, up to 2000.")
    List<Integer> partitions = new ArrayList<>();

    @Mixin
    BenchOptions options;

    @Override
    public Report run(Session session) throws IOException {
        return options.run(session, new TraceBenchmark(source, partitions));
    }
}
