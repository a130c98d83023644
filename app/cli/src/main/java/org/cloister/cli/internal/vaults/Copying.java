package org.cloister.cli.internal.vaults;

import java.util.List;
import java.util.Locale;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Text;
import org.cloister.vault.internal.usecase.files.CopyOptions;
import org.cloister.vault.internal.usecase.files.CopyResult;
import picocli.CommandLine.Option;

/** What {@code put} and {@code get} have in common: the options of {@code cp}, and the report. */
final class Copying {
    @Option(
            names = {"-T", "--no-target-directory"},
            description = "Copy as DEST even if that is a folder, not into it.")
    boolean noTargetDirectory;

    @Option(
            names = {"-u", "--update"},
            description = "Replace a file only with a newer one.")
    boolean update;

    CopyOptions options() {
        return new CopyOptions(noTargetDirectory, update);
    }

    static Report report(CopyResult result) {
        List<Json> findings = result.problems().stream()
                .map(problem -> new Json()
                        .with(
                                "kind",
                                problem.reason().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                        .with("path", problem.path())
                        .with("message", problem.message()))
                .toList();
        Report report = new Report(new Json()
                        .with("files", result.files())
                        .with("bytes", result.bytes())
                        .with("upToDate", result.upToDate())
                        .with("findings", findings))
                .line("Copied " + Text.count(result.files(), "file") + " (" + Text.size(result.bytes()) + ")"
                        + (result.upToDate() == 0
                                ? "."
                                : "; " + Text.count(result.upToDate(), "was", "were") + " up to date."));
        result.notes().forEach(report::note);
        return report.problems(result.problems());
    }
}
