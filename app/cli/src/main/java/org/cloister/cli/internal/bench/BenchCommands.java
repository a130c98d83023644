package org.cloister.cli.internal.bench;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Node;
import picocli.CommandLine.Command;

/** The benchmarks, in the order of the help. */
public final class BenchCommands {
    @Command(
            description = "Measure Cloister beside the alternatives, in a scratch folder.",
            footer = {"  cloister bench files", "  cloister bench trace linux --plots plots"})
    static final class Bench {}

    public static final List<Node> ALL = List.of(node(
            "bench",
            Bench.class,
            node("files", BenchFilesCommand.class),
            node("groups", BenchGroupsCommand.class),
            node("policy", BenchPolicyCommand.class),
            node("serve", BenchServeCommand.class),
            node("trace", BenchTraceCommand.class)));

    private BenchCommands() {}
}
