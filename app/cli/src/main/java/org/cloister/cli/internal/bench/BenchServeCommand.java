package org.cloister.cli.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.serve.ServeBenchmark;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Time the server, its permissions and rollback protection.",
            "Beside it runs nginx, if that is installed. Both listen on loopback only. Without --full it takes a few minutes, and needs 2 GB of disk. Your own profile is not touched."
        },
        footer = {"  cloister bench serve --plots plots", "  cloister bench serve --parts load --seconds 300"})
final class BenchServeCommand implements Action {
    @Option(
            names = "--parts",
            paramLabel = "NAME",
            split = ",",
            description = "Of transfers, protection, permissions and load. Default: all.")
    List<String> parts = new ArrayList<>();

    @Option(names = "--size", paramLabel = "MB", description = "Of the large file. Default: 200.")
    @Nullable
    Integer size;

    @Option(names = "--count", paramLabel = "N", description = "Small files. Default: 1024, or 16384 with --full.")
    @Nullable
    Integer count;

    @Option(names = "--groups", paramLabel = "N", description = "To compare with one group. Default: 1000.")
    @Nullable
    Integer groups;

    @Option(names = "--seconds", paramLabel = "N", description = "Of each load. Default: 10, or 300 with --full.")
    @Nullable
    Integer seconds;

    @Option(names = "--rounds", paramLabel = "N", description = "Samples of each. Default: 3, or 9 with --full.")
    @Nullable
    Integer rounds;

    @Mixin
    BenchOptions options;

    @Override
    public Report run(Session session) throws IOException {
        return options.run(session, new ServeBenchmark(parts, size, count, groups, seconds, rounds));
    }
}
