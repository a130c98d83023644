package org.cloister.team.internal.trust;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.enclave.ThisBuild;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.team.internal.dcap.Collateral;
import org.cloister.team.internal.dcap.CollateralProvider;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.format.Claim;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.Permit;
import org.cloister.team.internal.format.ReplicationRequest;
import org.cloister.team.internal.format.Statement;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.TcbStatus;
import org.jspecify.annotations.Nullable;

/** The auditor's side of trust: holds evidence to an {@link Expectation}, and signs for what meets it. */
public final class Certifier {
    /**
     * What this machine has of Intel's.
     *
     * @param provider null if its library is not installed
     */
    public record Intel(QuoteVerifier verifier, @Nullable CollateralProvider provider) {
        public static Intel installed() {
            return new Intel(
                    QuoteVerifier.intel(), CollateralProvider.installed().orElse(null));
        }
    }

    private final KnownTeam known;
    private final Engine engine;
    private final Key auditorKey;
    private final Expectation expected;
    private final @Nullable CollateralProvider provider;
    private final Examiner examiner;

    /** The key stays the caller's. */
    public Certifier(KnownTeam known, Engine engine, Key auditorKey, Expectation expected, Intel intel, Instant now) {
        this.known = known;
        this.engine = engine;
        this.auditorKey = auditorKey;
        this.expected = expected;
        this.provider = intel.provider();
        this.examiner = new Examiner(known.charter(), intel.verifier(), now);
    }

    /** Certifies the newest evidence that an administrator has left. */
    public Attestation certifyNewest() throws IOException {
        return new TrustFolder(known).newestClaim().withAny(this::certify);
    }

    public Attestation certify(Evidence shown) throws IOException {
        TrustFolder trust = new TrustFolder(known);
        Claim claim = Claim.read(known.charter(), shown.statement());
        Evidence evidence = withCollateral(claim.statement(), shown);
        Attestation found = examiner.examine(claim.statement(), claim.earlier(), evidence);
        requireExpected(found, trust);
        for (Measurement earlier : claim.earlier()) {
            if (!trustedBuilds(found.engine(), trust).contains(earlier)) {
                throw CloisterException.damaged("The authority has been in the enclave " + earlier + ", which you"
                        + " have not certified, and which may have leaked it. If you know that build, name it too with"
                        + " --measurement.");
            }
        }
        if (found.isProtected() && claim.outdatedSeal() && !isCertifiedProtected(trust)) {
            requireTolerated(
                    TcbStatus.OUT_OF_DATE,
                    "The authority was sealed before its processor's last update, so no quote speaks for its past");
        }
        TrustFolder.publish(known, Certificate.sign(known.id(), examiner.time(), evidence, engine, auditorKey));
        return found;
    }

    /** Permits the replication request that has this code. */
    public Attestation permit(Code code) throws IOException {
        TrustFolder trust = new TrustFolder(known);
        Shown<ReplicationRequest> shown = trust.request(code);
        Statement statement = shown.statement().statement();
        if (statement.claimsProtection() != known.charter().claimsProtection()) {
            throw CloisterException.unsupported("An authority never moves between protected hardware and any other"
                    + " engine, and this request is from the " + statement.engine() + " engine. Ask for another.");
        }
        // The receiving enclave cannot tell a revoked platform from a good one, so the root's origin is settled here.
        if (statement.claimsProtection() && !isCertifiedProtected(trust)) {
            throw CloisterException.noAccess("The enclave that holds the authority is not certified as protected."
                    + " Run `cloister team attest` first.");
        }
        Attestation found = shown.withAny(evidence -> {
            Attestation proved = examiner.examine(statement, List.of(), withCollateral(statement, evidence));
            requireExpected(proved, trust);
            return proved;
        });
        Set<Measurement> senders = trustedBuilds(found.engine(), trust);
        TrustFolder.publish(
                known, Permit.sign(known.id(), examiner.time(), shown.statement(), senders, engine, auditorKey));
        return found;
    }

    private void requireExpected(Attestation found, TrustFolder trust) throws IOException {
        if (!found.isProtected() && !expected.allowUnprotected()) {
            throw CloisterException.unsupported("The evidence from the " + found.engine() + " engine does not show"
                    + " that the authority is hidden from its administrator. To accept it all the same, use"
                    + " --allow-unprotected.");
        }
        Measurement measurement = found.measurement();
        if (measurement != null) {
            Set<Measurement> builds =
                    expected.measurements().isEmpty() ? trustedBuilds(found.engine(), trust) : expected.measurements();
            if (builds.isEmpty()) {
                throw CloisterException.invalidInput("This machine has no " + found.engine() + " enclave to compare"
                        + " the evidence with. Compute the measurement with scripts/measure in Cloister's source, and"
                        + " give it with --measurement.");
            } else if (!builds.contains(measurement)) {
                throw CloisterException.damaged("The enclave's measurement is " + measurement + ", not the expected "
                        + builds.stream().map(Measurement::hex).sorted().collect(Collectors.joining(" or "))
                        + ". Do not trust it, unless you get that value from source that you have read.");
            }
        }
        TcbStatus platform = found.platform();
        if (platform != null && platform != TcbStatus.UP_TO_DATE) {
            requireTolerated(
                    platform, "Intel rates the platform " + platform + " " + found.advisories() + ", not UpToDate");
        }
    }

    private void requireTolerated(TcbStatus status, String finding) throws CloisterException {
        if (!expected.tolerated().contains(status)) {
            throw CloisterException.unsupported(finding + ". To accept that risk, use --accept-tcb " + status + ".");
        }
    }

    private Set<Measurement> trustedBuilds(EngineKind kind, TrustFolder trust) throws IOException {
        Set<Measurement> builds = new HashSet<>(trust.certifiedBuilds(kind));
        builds.addAll(expected.measurements());
        if (expected.measurements().isEmpty()) {
            ThisBuild.measurement(kind).ifPresent(builds::add);
        }
        return builds;
    }

    private boolean isCertifiedProtected(TrustFolder trust) {
        return trust.certified(examiner.verifier())
                .filter(Attestation::isProtected)
                .isPresent();
    }

    private Evidence withCollateral(Statement statement, Evidence evidence) throws IOException {
        if (statement.engine() != EngineKind.HARDWARE) {
            return evidence.withCollateral(new byte[0]);
        }
        Path file = expected.collateral();
        byte[] collateral = file != null
                ? read(file)
                : provider != null ? provider.collateralFor(evidence.proof()) : evidence.collateral();
        if (collateral.length == 0 || collateral.length > Collateral.MAX_SIZE) {
            throw CloisterException.invalidInput("A quote is checked against Intel's current lists for its platform,"
                    + " and " + (file == null ? "none came with the evidence" : file + " does not hold them")
                    + ". Give them with --collateral FILE.");
        }
        return evidence.withCollateral(collateral);
    }

    private static byte[] read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(Collateral.MAX_SIZE + 1);
        }
    }
}
