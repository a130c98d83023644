package org.cloister.cli.internal.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.bench.internal.Benchmark;
import org.cloister.bench.internal.Plot;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Settings;
import org.cloister.cli.internal.shell.Relaunch;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every benchmark takes, and the running of one under them. */
final class BenchOptions {
    @Option(names = "--full", arity = "0", description = "Measure the whole grid, and estimate nothing. Slow.")
    boolean full;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the workload. Default: 1.")
    long seed = 1;

    @Option(names = "--plots", paramLabel = "DIR", description = "Write SVG plots into this folder.")
    @Nullable
    Path plots;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Make the scratch folder in here, to measure that storage. Default: the temporary folder.")
    Path dir = Path.of(System.getProperty("java.io.tmpdir"));

    Report run(Session session, Benchmark benchmark) throws IOException {
        if (plots != null) {
            prepare(plots);
        }
        Results results = benchmark.run(new Settings(
                dir,
                session.wantedEngine(),
                seed,
                full,
                Relaunch.commandLine(),
                session.output().status()::show));
        Report report = BenchReports.of(results);
        if (plots != null) {
            for (Plot plot : results.plots()) {
                Files.writeString(plots.resolve(plot.name() + ".svg"), plot.svg());
            }
            report.note("Wrote " + Text.count(results.plots().size(), "plot") + " to " + plots + ".");
        }
        return report;
    }

    /** Refuses now what would otherwise fail after the run. */
    private static void prepare(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            Files.createDirectories(folder);
        } else if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw CloisterException.invalidInput(folder + " is not a folder that you can write to. Check --plots.");
        }
    }
}
