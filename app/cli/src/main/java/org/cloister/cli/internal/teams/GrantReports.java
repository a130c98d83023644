package org.cloister.cli.internal.teams;

import java.util.List;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

/** How grants and holdings are shown. */
final class GrantReports {
    static final String AFTER_WITHDRAWAL = "What is sealed or written once this has synced takes a new key, which the"
            + " other holders have. With a key that they kept, they can still open what was sealed before.";

    private GrantReports() {}

    static Report of(GrantChange change, boolean waits) {
        Report report = new Report(with(new Json().with("address", change.address()), change.after())
                .with("given", toJson(change.given()))
                .with("taken", toJson(change.taken()))
                .with("awaitsIssue", waits));
        if (!change.given().isEmpty()) {
            report.line((waits ? "Approved for " : "Granted to ") + change.address() + ": " + change.given() + ".");
        }
        if (!change.taken().isEmpty()) {
            report.line((waits ? "To be taken from " : "Taken from ") + change.address() + ": " + change.taken() + ".");
        }
        String holds = waits ? " will hold " : change.isEmpty() ? " holds, as before, " : " now holds ";
        return report.line(change.address() + holds + change.after() + ".")
                .noteIf(waits, ApprovalReports.NEXT_STEP)
                .noteIf(!waits && !change.taken().isEmpty(), AFTER_WITHDRAWAL);
    }

    /** Adds a holding's two members to an object. */
    static Json with(Json json, Holding holding) {
        return json.with(
                        "attributes",
                        holding.attributes() == null
                                ? List.of()
                                : holding.attributes().each())
                .with("keyPolicy", holding.keyPolicy());
    }

    static @Nullable Json toJson(@Nullable Holding holding) {
        return holding == null ? null : with(new Json(), holding);
    }
}
