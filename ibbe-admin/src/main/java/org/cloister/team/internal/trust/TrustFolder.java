package org.cloister.team.internal.trust;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.storage.Floods;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Claim;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.Permit;
import org.cloister.team.internal.format.ReplicationRequest;
import org.cloister.team.internal.format.Statement;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Replication;

/**
 * One reading of a team's evidence, certificates and permits. A record that fails verification is skipped: the lack of
 * one never lets anyone in, nor makes a team look protected. The profile keeps the certificates that it has relied on,
 * and the evidence that it made.
 */
public final class TrustFolder {
    /** Anyone can write evidence, so what storage has beyond this is passed over. Signed records never are. */
    private static final int MAX_EVIDENCE_MIB = 16;

    private final KnownTeam known;
    private final List<CloisterException> unread = new ArrayList<>();
    private final List<Certificate> certificates = new ArrayList<>();
    private final List<Permit> permits = new ArrayList<>();
    private final Map<Id, Shown<Claim>> claims = new LinkedHashMap<>();
    private final Map<Id, Shown<ReplicationRequest>> requests = new LinkedHashMap<>();
    private final Set<Id> forged = new HashSet<>();
    private final Set<Id> ownStatements = new HashSet<>();
    private long evidenceBytes;

    public TrustFolder(KnownTeam known) throws IOException {
        this.known = known;
        Set<Id> kept = new HashSet<>();
        in(known.kept()).readEach(new ArrayList<>(), (id, record) -> {
            kept.add(id);
            add(record, true);
        });
        in(known.folder()).readEach(unread, (id, record) -> {
            if (!kept.contains(id)) {
                add(record, false);
            }
        });
    }

    /** The profile first, so that it never takes its own evidence for another administrator's. */
    public static void publish(KnownTeam known, byte[] record) throws IOException {
        Team.read(known).requireInReach();
        in(known.kept()).write(record);
        in(known.folder()).write(record);
    }

    /** What the auditor has certified, checked anew as of that day. */
    Optional<Attestation> certified(QuoteVerifier verifier) {
        return decisive().flatMap(certificate -> proved(known.charter(), certificate, verifier));
    }

    /** What one certificate's evidence proves, as of its day. */
    public static Optional<Attestation> proved(Charter charter, Certificate certificate, QuoteVerifier verifier) {
        try {
            return Optional.of(new Examiner(charter, verifier, certificate.time())
                    .examine(
                            certificate.claim().statement(), certificate.claim().earlier(), certificate.evidence()));
        } catch (CloisterException unproved) {
            return Optional.empty();
        }
    }

    /** The newest certificate, but an unprotected one outweighs any other. */
    public Optional<Certificate> decisive() {
        return certificates.stream()
                .max(Comparator.comparing(
                                (Certificate each) -> !each.claim().statement().claimsProtection())
                        .thenComparing(Certificate::time));
    }

    /** So that storage cannot take them back. */
    public void keepCertificates() throws IOException {
        for (Certificate certificate : certificates) {
            in(known.kept()).write(certificate.record().bytes());
        }
    }

    /** The administrators whose enclaves have shown that they hold the authority, this profile's apart. */
    public List<String> otherHolders() {
        return claims.values().stream()
                .map(shown -> shown.statement().statement())
                .filter(statement -> !ownStatements.contains(statement.id()))
                .map(Statement::administrator)
                .distinct()
                .sorted()
                .toList();
    }

    /** Oldest first. */
    public List<Replication> replications() {
        return requests.values().stream()
                .map(shown -> describe(shown.statement()))
                .distinct()
                .sorted(Comparator.comparing(Replication::requested))
                .toList();
    }

    /** The records that are whole, and were skipped. */
    public Set<Id> forged() {
        return forged;
    }

    Replication describe(ReplicationRequest request) {
        Statement statement = request.statement();
        return new Replication(
                statement.administrator(),
                statement.time(),
                statement.engine(),
                stageOf(statement),
                ownStatements.contains(request.id()) ? request.code() : null);
    }

    Set<Measurement> certifiedBuilds(EngineKind engine) {
        return certificates.stream()
                .map(certificate -> certificate.claim().statement())
                .filter(statement -> statement.engine() == engine && !statement.debug())
                .map(Statement::measurement)
                .collect(Collectors.toSet());
    }

    Shown<Claim> newestClaim() throws CloisterException {
        return claims.values().stream()
                .filter(shown -> shown.statement().handsOverTo() == null)
                .max(Comparator.comparing(shown -> shown.statement().statement().time()))
                .orElseThrow(() -> awaited("No evidence has arrived. An administrator must run `cloister team attest`"
                        + " first, and the team folder must sync."));
    }

    Shown<ReplicationRequest> request(Code code) throws CloisterException {
        return requests.values().stream()
                .filter(shown -> shown.statement().code().equals(code))
                .findFirst()
                .orElseThrow(() -> awaited("No replication request with that code has arrived. Check the code with"
                        + " the person who asks, and that the team folder has synced."));
    }

    Optional<Permit> permitFor(Id request) {
        return permits.stream()
                .filter(permit -> permit.request().id().equals(request))
                .max(Comparator.comparing(Permit::time));
    }

    Optional<Shown<Claim>> handoverTo(Id request) {
        return claims.values().stream()
                .filter(shown -> request.equals(shown.statement().handsOverTo()))
                .findFirst();
    }

    /** A file that cannot be read may be the one that is missing. */
    CloisterException awaited(String message) {
        if (unread.isEmpty()) {
            return CloisterException.syncing(message);
        }
        CloisterException cause = Obstacles.gravest(unread).orElseThrow();
        return cause.reason() == CloisterException.Reason.UNSUPPORTED
                ? cause
                : CloisterException.syncing(message + " " + cause.getMessage());
    }

    private Replication.Stage stageOf(Statement request) {
        if (claims.values().stream().anyMatch(claim -> accepts(claim, request))) {
            return Replication.Stage.ACCEPTED;
        } else if (handoverTo(request.id()).isPresent()) {
            return Replication.Stage.SENT;
        }
        return permitFor(request.id()).isPresent() ? Replication.Stage.APPROVED : Replication.Stage.REQUESTED;
    }

    /** Nobody signs which request a claim answers, so it must also be one that the asking enclave could have made. */
    private static boolean accepts(Shown<Claim> claim, Statement request) {
        Statement holder = claim.statement().statement();
        return claim.wrappings().stream().anyMatch(evidence -> request.id().equals(evidence.accepts()))
                && holder.administrator().equals(request.administrator())
                && holder.measurement().equals(request.measurement());
    }

    private void add(byte[] record, boolean isKept) {
        try {
            if (Kind.CERTIFICATE.isClaimedBy(record)) {
                certificates.add(Certificate.read(known.charter(), record));
            } else if (Kind.PERMIT.isClaimedBy(record)) {
                permits.add(Permit.read(known.charter(), record));
            } else {
                Evidence evidence = Evidence.read(record);
                evidenceBytes += isKept ? 0 : record.length;
                if (evidenceBytes <= MAX_EVIDENCE_MIB << 20) {
                    add(evidence, isKept);
                } else if (evidenceBytes - record.length <= MAX_EVIDENCE_MIB << 20) {
                    unread.addFirst(Floods.refusal(in(known.folder()).path(), MAX_EVIDENCE_MIB + " MiB of evidence"));
                }
            }
        } catch (CloisterException _) {
            forged.add(Id.hash(record));
            Preamble.refusalOfNewer(record).ifPresent(newer -> Obstacles.note(unread, newer));
        }
    }

    private void add(Evidence evidence, boolean isOwn) throws CloisterException {
        if (Kind.CLAIM.isClaimedBy(evidence.statement())) {
            note(claims, Claim.read(known.charter(), evidence.statement()), evidence);
        } else {
            note(requests, ReplicationRequest.read(known.id(), evidence.statement()), evidence);
        }
        if (isOwn) {
            ownStatements.add(Id.hash(evidence.statement()));
        }
    }

    private static <T> void note(Map<Id, Shown<T>> shown, T statement, Evidence evidence) {
        shown.computeIfAbsent(Id.hash(evidence.statement()), _ -> new Shown<>(statement, new ArrayList<>()))
                .wrappings()
                .add(evidence);
    }

    public static RecordFolder in(TeamFolder folder) {
        return new RecordFolder(folder.path().resolve("trust"), "");
    }
}
