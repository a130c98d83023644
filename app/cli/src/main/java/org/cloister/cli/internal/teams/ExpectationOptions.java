package org.cloister.cli.internal.teams;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.cli.internal.shell.Report;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.TcbStatus;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which an auditor says what evidence must show. */
final class ExpectationOptions {
    @Option(
            names = "--measurement",
            paramLabel = "HEX",
            description =
                    "A build to accept, from scripts/measure. Default: this machine's, and those certified before.")
    List<String> measurements = new ArrayList<>();

    @Option(
            names = "--accept-tcb",
            paramLabel = "STATUS",
            description =
                    "Also accept a platform that Intel rates so, such as SWHardeningNeeded. Default: only UpToDate.")
    List<String> statuses = new ArrayList<>();

    @Option(
            names = "--collateral",
            paramLabel = "FILE",
            description =
                    "Intel's current lists for the platform, as JSON. Default: from Intel's library, else the evidence.")
    @Nullable
    Path collateral;

    @Option(names = "--allow-unprotected", description = "Accept software, simulated or debug evidence.")
    boolean allowUnprotected;

    Expectation expectation() throws CloisterException {
        Set<Measurement> builds = new HashSet<>();
        for (String typed : measurements) {
            builds.add(Measurement.parse(typed));
        }
        Set<TcbStatus> tolerated = new HashSet<>();
        for (String typed : statuses) {
            tolerated.add(TcbStatus.named(typed)
                    .filter(status -> status != TcbStatus.REVOKED)
                    .orElseThrow(() -> CloisterException.invalidInput("--accept-tcb cannot be '" + typed
                            + "'. Choose from "
                            + Arrays.stream(TcbStatus.values())
                                    .filter(status -> status != TcbStatus.REVOKED)
                                    .map(TcbStatus::toString)
                                    .collect(Collectors.joining(", "))
                            + ".")));
        }
        if (collateral != null && !Files.isRegularFile(collateral)) {
            throw CloisterException.invalidInput(collateral + " is not a file. Check --collateral.");
        }
        return new Expectation(builds, tolerated, collateral, allowUnprotected);
    }

    /** Says so if a measurement was named and the accepted evidence had none to compare it with. */
    Report qualify(Report report, Attestation accepted) {
        return report.noteIf(
                !measurements.isEmpty() && accepted.measurement() == null,
                "The " + accepted.engine() + " engine has no measurement, so --measurement was not checked.");
    }

    boolean isGiven() {
        return !measurements.isEmpty() || !statuses.isEmpty() || collateral != null;
    }
}
