package org.cloister.team.internal.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.dcap.TestQuotes;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.ReplicationRequest;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Replication;
import org.cloister.team.internal.model.TcbStatus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The test plays SGX hardware: it writes an enclave's records itself, and quotes them under a root of its own. */
class CertifierTest {
    private static final Instant NOW = Instant.parse("2026-03-15T12:00:00Z");
    private static final Measurement BUILD = new Measurement("b1".repeat(32));
    private static final Measurement OTHER = new Measurement("07".repeat(32));
    private static final int HARDWARE = 1;
    private static final int DEBUG = 2;
    private static final int SIMULATION = 3;
    private static final int SOFTWARE = 4;
    private static final byte[] NONE = new byte[0];
    private static final Expectation STRICT = new Expectation(Set.of(BUILD), Set.of(), null, false);
    private static final Expectation LENIENT = new Expectation(Set.of(BUILD), Set.of(), null, true);

    @TempDir
    Path root;

    private final TestQuotes intel = new TestQuotes(NOW);
    private Engine engine;
    private Key teamKey;
    private Key auditorKey;
    private KnownTeam known;

    @BeforeEach
    void start() throws IOException {
        engine = Engines.open(EngineKind.JVM);
        teamKey = engine.generate();
        auditorKey = engine.generate();
        known = found(HARDWARE);
    }

    @AfterEach
    void end() {
        engine.close();
    }

    @Test
    void aMemberChecksTheCertificateAndItsQuoteAndKeepsThem() throws IOException {
        assertThat(membersView()).isEmpty();
        refused(Reason.SYNCING, "No evidence", () -> auditor(STRICT).certifyNewest());
        leave(quoted(claim(HARDWARE)));

        Attestation expected = new Attestation(
                NOW, "Admin", EngineKind.HARDWARE, true, BUILD, List.of(), TcbStatus.UP_TO_DATE, List.of());
        assertThat(auditor(STRICT).certifyNewest()).isEqualTo(expected);
        assertThat(membersView()).contains(expected);
        assertThat(new TrustFolder(member()).certified(QuoteVerifier.intel())).isEmpty();

        new TrustFolder(member()).keepCertificates();
        storage().delete(storage().list().keySet());
        assertThat(membersView()).contains(expected);
    }

    @Test
    void aQuoteMustBeOfThisClaimFromTheExpectedBuild() throws IOException {
        byte[] claim = sign(claim(HARDWARE));
        byte[] data = dataOf(claim);
        for (byte[] quote : List.of(
                intel.quote(OTHER.bytes(), false, data),
                intel.quote(BUILD.bytes(), true, data),
                intel.quote(BUILD.bytes(), false, dataOf(sign(claim(DEBUG)))),
                new TestQuotes(NOW).quote(BUILD.bytes(), false, data))) {
            Evidence evidence = new Evidence(claim, quote, intel.collateral(), null);
            refused(Reason.DAMAGED, "", () -> auditor(LENIENT).certify(evidence));
        }
        Expectation another = new Expectation(Set.of(OTHER), Set.of(), null, true);
        refused(Reason.DAMAGED, "not the expected", () -> auditor(another).certify(quoted(claim(HARDWARE))));
        Evidence simulated = new Evidence(sign(claim(SIMULATION)), new byte[432], NONE, null);
        refused(Reason.DAMAGED, "forged", () -> auditor(LENIENT).certify(simulated));
        Evidence otherTerms = quoted(claim(HARDWARE).flag(6, true));
        refused(Reason.DAMAGED, "claim", () -> auditor(LENIENT).certify(otherTerms));
        assertThat(membersView()).isEmpty();
    }

    @Test
    void aPlatformThatIsNotUpToDateMustBeAcceptedByName() throws IOException {
        intel.platformVersion = 4;
        Evidence evidence = quoted(claim(HARDWARE));
        refused(
                Reason.UNSUPPORTED,
                "--accept-tcb SWHardeningNeeded",
                () -> auditor(LENIENT).certify(evidence));
        refused(
                Reason.UNSUPPORTED,
                "SWHardeningNeeded",
                () -> auditor(tolerating(TcbStatus.OUT_OF_DATE)).certify(evidence));
        auditor(tolerating(TcbStatus.SW_HARDENING_NEEDED)).certify(evidence);
        assertThat(membersView().orElseThrow().platform()).isEqualTo(TcbStatus.SW_HARDENING_NEEDED);
    }

    @Test
    void collateralThatDidNotComeWithTheEvidenceComesFromAFile() throws IOException {
        Evidence bare = quoted(claim(HARDWARE)).withCollateral(NONE);
        refused(Reason.INVALID_INPUT, "--collateral", () -> auditor(STRICT).certify(bare));
        Path file = Files.write(root.resolve("collateral.json"), intel.collateral());
        auditor(new Expectation(Set.of(BUILD), Set.of(), file, false)).certify(bare);
        assertThat(membersView().orElseThrow().isProtected()).isTrue();
    }

    @Test
    void unprotectedEvidenceNeedsConsentAndOutweighsAnyOther() throws IOException {
        for (Evidence evidence : List.of(quoted(claim(DEBUG)), new Evidence(sign(claim(SOFTWARE)), NONE, NONE, null))) {
            refused(
                    Reason.UNSUPPORTED,
                    "--allow-unprotected",
                    () -> auditor(STRICT).certify(evidence));
            assertThat(auditor(LENIENT).certify(evidence).isProtected()).isFalse();
        }
        auditor(STRICT, NOW.plusSeconds(60)).certify(quoted(claim(HARDWARE)));
        assertThat(membersView().orElseThrow().isProtected()).isFalse();
    }

    @Test
    void aRootWithADoubtfulPastIsNotCertifiedAsProtected() throws IOException {
        Evidence travelled = quoted(claim(HARDWARE).bytes(7, OTHER.bytes()));
        refused(Reason.DAMAGED, OTHER.hex(), () -> auditor(LENIENT).certify(travelled));
        Evidence patchedSince = quoted(claim(HARDWARE).flag(8, true));
        refused(
                Reason.UNSUPPORTED,
                "--accept-tcb OutOfDate",
                () -> auditor(LENIENT).certify(patchedSince));

        auditor(new Expectation(Set.of(BUILD, OTHER), Set.of(), null, false)).certify(travelled);
        assertThat(membersView().orElseThrow().earlier()).containsExactly(OTHER);
        assertThat(auditor(STRICT).certify(patchedSince).isProtected()).isTrue();

        known = found(SOFTWARE);
        assertThat(auditor(LENIENT).certify(quoted(claim(HARDWARE))).isProtected())
                .isFalse();
    }

    @Test
    void neitherStorageNorTheAuditorCanMakeATeamLookProtected() throws IOException {
        Evidence genuine = quoted(claim(HARDWARE));
        Evidence unproved = new Evidence(genuine.statement(), NONE, intel.collateral(), null);
        storage().write(Certificate.sign(known.id(), NOW, genuine, engine, teamKey));
        storage().write(Certificate.sign(known.id(), NOW, unproved, engine, auditorKey));
        assertThat(membersView()).isEmpty();

        byte[] certificate = Certificate.sign(known.id(), NOW, genuine, engine, auditorKey);
        known = found(HARDWARE);
        storage().write(certificate);
        storage().write(Certificate.sign(known.id(), NOW, genuine, engine, auditorKey));
        assertThat(membersView()).isEmpty();
    }

    @Test
    void aProtectedAuthorityIsPermittedToMoveOnlyOnceCertifiedAndOnlyToHardware() throws IOException {
        Code code = ask(HARDWARE);
        refused(Reason.NO_ACCESS, "team attest", () -> auditor(STRICT).permit(code));
        auditor(STRICT).certify(quoted(claim(HARDWARE)));
        for (int kind : new int[] {DEBUG, SIMULATION, SOFTWARE}) {
            refused(Reason.UNSUPPORTED, "never moves", () -> auditor(LENIENT).permit(ask(kind)));
        }
        Expectation another = new Expectation(Set.of(OTHER), Set.of(), null, false);
        refused(Reason.DAMAGED, "not the expected", () -> auditor(another).permit(code));

        assertThat(auditor(STRICT).permit(code).isProtected()).isTrue();
        assertThat(new TrustFolder(member()).replications())
                .filteredOn(each -> each.stage() == Replication.Stage.APPROVED)
                .extracting(Replication::engine)
                .containsExactly(EngineKind.HARDWARE);
    }

    @Test
    void aStatementThatStorageWrapsAnewHidesNoProofAndPassesForNoAcceptance() throws IOException {
        Evidence claim = quoted(claim(HARDWARE));
        leave(claim);
        Code code = ask(HARDWARE);
        Id request = new TrustFolder(known).request(code).statement().id();
        for (byte[] record : storage().readAll(new ArrayList<>()).values()) {
            for (int length = 0; length < 30; length++) {
                leave(new Evidence(Evidence.read(record).statement(), new byte[length], NONE, request));
            }
        }

        assertThat(auditor(STRICT).certifyNewest().isProtected()).isTrue();
        assertThat(auditor(STRICT).permit(code).isProtected()).isTrue();
        assertThat(new TrustFolder(member()).replications())
                .extracting(Replication::stage)
                .containsExactly(Replication.Stage.APPROVED);
    }

    /** Each is another team, under the same keys. */
    private KnownTeam found(int kind) throws IOException {
        SignedRecord charter = new Draft(Kind.CHARTER)
                .time(1, NOW)
                .text(2, "Acme")
                .bytes(3, engine.publicKeys(auditorKey).signingKey())
                .u8(5, kind)
                .id(6, Id.random())
                .sign(Id.of(new byte[Id.BYTES]), engine, teamKey);
        Path folder = root.resolve(charter.id().toString());
        new TeamFolder(folder).charters().write(charter.bytes());
        return KnownTeam.at(root.resolve("auditor"), Charter.read(charter.bytes()), folder);
    }

    private static Draft statement(Kind record, int kind, String name) {
        return new Draft(record).time(1, NOW).text(2, name).u8(3, kind).bytes(4, BUILD.bytes());
    }

    private Draft claim(int kind) {
        return statement(Kind.CLAIM, kind, "Admin")
                .bytes(5, known.charter().auditorKey().bytes());
    }

    private byte[] sign(Draft claim) {
        return claim.sign(known.id(), engine, teamKey).bytes();
    }

    private Evidence quoted(Draft claim) throws IOException {
        byte[] record = sign(claim);
        boolean debug = Arrays.equals(record, sign(claim(DEBUG)));
        return new Evidence(record, intel.quote(BUILD.bytes(), debug, dataOf(record)), intel.collateral(), null);
    }

    private Code ask(int kind) throws IOException {
        byte[] request = statement(Kind.REPLICATION_REQUEST, kind, "Second")
                .id(5, known.id())
                .bytes(6, engine.publicKeys(engine.generate()).bytes())
                .unsigned();
        byte[] quote = intel.quote(BUILD.bytes(), kind == DEBUG, dataOf(request));
        leave(new Evidence(request, quote, intel.collateral(), null));
        return ReplicationRequest.read(known.id(), request).code();
    }

    private static byte[] dataOf(byte[] statement) {
        return Arrays.copyOf(Id.hash(Context.of("report", statement)).bytes(), 64);
    }

    private void leave(Evidence evidence) throws IOException {
        storage().write(evidence.bytes());
    }

    private RecordFolder storage() {
        return new RecordFolder(known.folder().path().resolve("trust"), "");
    }

    private Certifier auditor(Expectation expected) {
        return auditor(expected, NOW);
    }

    private Certifier auditor(Expectation expected, Instant now) {
        return new Certifier(known, engine, auditorKey, expected, new Certifier.Intel(intel.verifier(), null), now);
    }

    private static Expectation tolerating(TcbStatus status) {
        return new Expectation(Set.of(BUILD), Set.of(status), null, false);
    }

    private KnownTeam member() {
        return KnownTeam.at(
                root.resolve("member"), known.charter(), known.folder().path());
    }

    private Optional<Attestation> membersView() throws IOException {
        return new TrustFolder(member()).certified(intel.verifier());
    }

    private static void refused(Reason reason, String words, ThrowingCallable step) {
        assertRefused(reason, step).contains(words);
    }
}
