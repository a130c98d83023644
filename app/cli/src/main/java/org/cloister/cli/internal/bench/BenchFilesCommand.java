package org.cloister.cli.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.files.FilesBenchmark;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Time large, random and small reads and writes.",
            "Beside it run plain copying, Cryptomator's CryptoFS, and gocryptfs and rclone if they are installed. It takes five to ten minutes, and needs 4 GB of disk. Your own profile is not touched."
        },
        footer = {
            "  cloister bench files --dir ~/Sync --plots plots",
            "  cloister bench files --parts mount --subjects software,gocryptfs --size 128"
        })
final class BenchFilesCommand implements Action {
    @Option(
            names = "--parts",
            paramLabel = "NAME",
            split = ",",
            description = "Of process, library, mount and start. Default: all.")
    List<String> parts = new ArrayList<>();

    @Option(
            names = "--subjects",
            paramLabel = "NAME",
            split = ",",
            description =
                    "Of plain, cryptofs, gocryptfs, rclone, v1, and an sgx vault on software, simulation, hardware or jvm. Default: all but jvm.")
    List<String> subjects = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "MIB",
            description = "Of the large file. Default: 1024 for whole processes and with --full, otherwise 256.")
    @Nullable
    Integer size;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Small files, and random reads and writes. Default: 2000, or 10000 with --full.")
    @Nullable
    Integer count;

    @Option(names = "--rounds", paramLabel = "N", description = "Samples of each. Default: 3, or 5 with --full.")
    @Nullable
    Integer rounds;

    @Mixin
    BenchOptions options;

    @Override
    public Report run(Session session) throws IOException {
        return options.run(session, new FilesBenchmark(parts, subjects, size, count, rounds));
    }
}
