package org.cloister.team.internal.trust;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.team.internal.dcap.Collateral;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.dcap.VerifiedQuote;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.Statement;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.TcbStatus;

/** Finds what evidence proves at one time. Whether that is good enough is the {@link Certifier}'s to say. */
record Examiner(Charter charter, QuoteVerifier verifier, Instant time) {
    /** The size of an {@code sgx_report_t}, and where it holds the measurement and the data. */
    private static final int REPORT_BYTES = 432;

    private static final int MEASUREMENT_AT = 64;
    private static final int DATA_AT = 320;
    private static final int DATA_END = 384;

    /** Refuses evidence whose proof is not of this very statement. */
    Attestation examine(Statement statement, List<Measurement> earlier, Evidence evidence) throws CloisterException {
        TcbStatus platform = null;
        List<String> advisories = List.of();
        if (statement.engine() == EngineKind.HARDWARE) {
            VerifiedQuote quote = verifier.verify(evidence.proof(), Collateral.parse(evidence.collateral()), time);
            require(quote.debug() == statement.debug() && binds(quote.measurement(), quote.reportData(), statement));
            platform = quote.status();
            advisories = quote.advisories();
        } else if (statement.engine() == EngineKind.SIMULATION) {
            byte[] report = evidence.proof();
            require(report.length == REPORT_BYTES
                    && binds(
                            Arrays.copyOfRange(report, MEASUREMENT_AT, MEASUREMENT_AT + Measurement.BYTES),
                            Arrays.copyOfRange(report, DATA_AT, DATA_END),
                            statement));
        }
        return new Attestation(
                time,
                statement.administrator(),
                statement.engine(),
                // A root that was born unprotected is known to a host, wherever it is now.
                statement.claimsProtection() && charter.claimsProtection(),
                statement.engine() == EngineKind.SOFTWARE ? null : statement.measurement(),
                earlier,
                platform,
                advisories);
    }

    private static boolean binds(byte[] measurement, byte[] reportData, Statement statement) {
        return Measurement.of(measurement).equals(statement.measurement())
                && Arrays.equals(reportData, statement.reportData());
    }

    private static void require(boolean matches) throws CloisterException {
        if (!matches) {
            throw CloisterException.damaged("The evidence is forged or damaged: its report is of another enclave or"
                    + " another statement. Do not trust it; ask the administrator for new evidence.");
        }
    }
}
