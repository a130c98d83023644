package org.cloister.cli.internal.teams;

import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Text;
import org.cloister.crypto.EngineKind;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Replication;
import org.cloister.vault.internal.usecase.Backups;
import org.cloister.vault.internal.usecase.Survival;
import org.jspecify.annotations.Nullable;

/** How attestations, replications and the risk of losing a team are shown. */
final class TrustReports {
    private TrustReports() {}

    static String describe(Attestation found) {
        StringBuilder text = new StringBuilder(found.isProtected() ? "the protected " : "the unprotected ")
                .append(found.engine() + " engine of " + found.administrator());
        if (found.measurement() != null) {
            text.append(", measurement " + found.measurement());
        }
        if (found.platform() != null) {
            text.append(", platform " + found.platform());
        }
        if (!found.advisories().isEmpty()) {
            text.append(" (" + String.join(", ", found.advisories()) + ")");
        }
        found.earlier().forEach(build -> text.append(", earlier in " + build));
        return text.toString();
    }

    static @Nullable Json toJson(@Nullable Attestation found) {
        return found == null
                ? null
                : new Json()
                        .with("checked", found.checked())
                        .with("administrator", found.administrator())
                        .with("engine", found.engine())
                        .with("protected", found.isProtected())
                        .with("measurement", found.measurement())
                        .with("earlier", found.earlier())
                        .with("platform", found.platform())
                        .with("advisories", found.advisories());
    }

    static Json toJson(Replication replication) {
        return new Json()
                .with("administrator", replication.administrator())
                .with("requested", replication.requested())
                .with("engine", replication.engine())
                .with("stage", replication.stage())
                .with("code", replication.code());
    }

    /** Says how far a replication has come, and who does what next. */
    static Report of(Replication replication, String team) {
        Report report = new Report(toJson(replication));
        Code code = replication.code();
        if (replication.stage() == Replication.Stage.ACCEPTED) {
            return report.line(
                    code == null
                            ? replication.administrator() + " has accepted the authority already."
                            : "This profile now administers " + team + " as " + replication.administrator()
                                    + ", on the " + replication.engine() + " engine.");
        } else if (code == null) {
            return report.line(sentTo(replication.administrator()));
        }
        return report.line("Asked for the authority of " + team + " as " + replication.administrator()
                        + ". This request's code is " + code + ".")
                .line("Send the auditor this line, by some other way than the team's folder:")
                .line("  " + Text.command("team", "replicate", "approve", "--code", code)
                        + consentFor(replication.engine()))
                .line("Unless the auditor administers too, an administrator then runs:")
                .line("  " + Text.command("team", "replicate", "send", "--code", code));
    }

    /** What a suggested command needs at its end in order to accept evidence from this engine. */
    static String consentFor(EngineKind engine) {
        return engine == EngineKind.HARDWARE ? "" : " --allow-unprotected";
    }

    static String sentTo(String administrator) {
        return "Sent the authority to " + administrator + ", who now runs: cloister team replicate accept";
    }

    static String describe(Backups.Contents contents) {
        return (contents.auditorKey() && contents.authority()
                        ? "the auditor's key and the authority"
                        : contents.authority() ? "the authority" : "the auditor's key")
                + " of " + contents.team();
    }

    static Json toJson(Backups.Contents contents) {
        return new Json()
                .with("team", contents.team())
                .with("auditorKey", contents.auditorKey())
                .with("authority", contents.authority());
    }

    static Report warning(Report report, Survival survival) {
        for (Survival.Risk risk : survival.risks()) {
            report.note(risk.sentence()
                    + (risk == Survival.Risk.PROTECTED_AUTHORITY
                            ? " Add a second administrator: cloister team replicate --help"
                            : " Back it up: cloister team backup FILE"));
        }
        return report;
    }
}
