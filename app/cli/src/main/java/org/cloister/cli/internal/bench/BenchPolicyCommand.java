package org.cloister.cli.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.policy.PolicyBenchmark;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Time sealing to policies and attributes.",
            "It covers keys, files, a live stream, a small device and the monitor. It takes about two minutes, and needs 400 MB of disk. Your own profile is not touched."
        },
        footer = {
            "  cloister bench policy --plots plots",
            "  cloister bench policy --parts keys,device --attributes 5,30"
        })
final class BenchPolicyCommand implements Action {
    @Option(
            names = "--parts",
            paramLabel = "NAME",
            split = ",",
            description = "Of keys, payloads, stream, device and monitor. Default: all.")
    List<String> parts = new ArrayList<>();

    @Option(
            names = "--attributes",
            paramLabel = "N",
            split = ",",
            description = "Numbers of attributes. Default: 1,2,5,10,20,30,50, or each up to 50 with --full.")
    List<Integer> attributes = new ArrayList<>();

    @Option(names = "--size", paramLabel = "MB", description = "Of the largest file. Default: 100.")
    @Nullable
    Integer size;

    @Option(names = "--rounds", paramLabel = "N", description = "Samples of each. Default: 3, or 9 with --full.")
    @Nullable
    Integer rounds;

    @Mixin
    BenchOptions options;

    @Override
    public Report run(Session session) throws IOException {
        return options.run(session, new PolicyBenchmark(parts, attributes, size, rounds));
    }
}
