package org.cloister.cli.internal.shell;

import java.util.List;
import java.util.Locale;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.usecase.Checking;

/** What {@code check} and {@code team check} report alike. */
public final class CheckReports {
    private CheckReports() {}

    public static Report of(Checking.Result result) {
        Report report = new Report(new Json()
                .with(
                        "findings",
                        result.findings().stream().map(CheckReports::toJson).toList())
                .with("repairs", result.repairs()));
        result.repairs().forEach(report::line);
        report.table(result.findings().stream()
                .map(finding -> List.of(kindOf(finding), finding.message()))
                .toList());
        return switch (result.severity()) {
            case HARMLESS -> report.line(result.findings().isEmpty() ? "Nothing is wrong." : "None of this does harm.");
            case UNSETTLED ->
                report.judging(new Failure(Exit.SYNCING, "Nothing was found damaged, but not all is in place."));
            case DAMAGED -> report.judging(new Failure(Exit.DAMAGED, "Something is damaged."));
        };
    }

    private static Json toJson(Finding finding) {
        return new Json()
                .with("kind", kindOf(finding))
                .with("path", finding.path())
                .with("message", finding.message());
    }

    private static String kindOf(Finding finding) {
        return finding.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
