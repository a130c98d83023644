package org.cloister.team.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.certificates.TlsLedger;
import org.cloister.team.internal.change.Docket;
import org.cloister.team.internal.change.Enrolment;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.dcap.QuoteVerifier;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.KeyPage;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.Partition;
import org.cloister.team.internal.format.Permit;
import org.cloister.team.internal.format.Request;
import org.cloister.team.internal.format.Sealer;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.format.TlsRecord;
import org.cloister.team.internal.format.Tree;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.history.Tenures;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.trust.TrustFolder;

/** A team's records, singly and as a whole folder, from an enclave and an auditor that will sign anything. */
class TeamFuzzTest extends FuzzTarget {
    private static final Map<Kind, String> FOLDERS = Map.of(
            Kind.LOG_ENTRY, "log",
            Kind.REQUEST, "requests",
            Kind.APPROVAL, "approvals",
            Kind.EVIDENCE, "trust",
            Kind.CERTIFICATE, "trust",
            Kind.PERMIT, "trust",
            Kind.TLS_ROOT, "tls",
            Kind.TLS_LEAF, "tls",
            Kind.TLS_REVOCATION, "tls",
            Kind.MACHINE_RECORD, "machines");

    private interface Question {
        Object ask() throws IOException;
    }

    @Override
    protected List<Parser> parsers(Path scratch) throws IOException {
        Engine engine = closedAtEnd(TestEngines.open(EngineKind.SOFTWARE));
        List<TeamOutlines.Story> stories = List.of(
                TeamOutlines.groups(scratch.resolve("groups"), engine),
                TeamOutlines.grants(scratch.resolve("grants"), engine),
                TeamOutlines.audited(scratch.resolve("audited"), engine));
        return List.of(
                new Parser(
                        "team folder",
                        20,
                        stories.stream().map(TeamOutlines.Story::outline).toList(),
                        input -> readFolder(Outline.fill(input))),
                new Parser(
                        "team record",
                        200,
                        stories.stream()
                                .flatMap(story -> story.oneOfEachKind().stream())
                                .toList(),
                        input -> readRecord(Outline.fill(input))));
    }

    private static void readRecord(List<byte[]> records) throws IOException {
        Charter charter = Charter.read(records.getFirst());
        byte[] bytes = records.getLast();
        switch (accepted(kindOf(bytes))) {
            case LOG_ENTRY ->
                assertHoldsChanges(
                        bytes,
                        LogEntry.read(accepted(Envelope.parse(bytes)).vouchedFor())
                                .changes());
            case APPROVAL ->
                assertHoldsChanges(
                        bytes, accepted(Approval.read(charter, bytes)).changes());
            case GROUP_EPOCH -> GroupEpoch.read(charter.key(), bytes);
            case ATTRIBUTE_EPOCH -> SignedAttributeEpoch.read(charter.key(), bytes);
            case DELIVERY ->
                assertHolds(
                        bytes,
                        Delivery.read(charter.key(), bytes).device().identity().bytes());
            case REQUEST ->
                assertHolds(
                        bytes,
                        accepted(Request.read(charter.team(), bytes))
                                .device()
                                .identity()
                                .bytes());
            case EVIDENCE -> assertThat(Evidence.read(bytes).bytes()).isEqualTo(bytes);
            case CERTIFICATE -> TrustFolder.proved(charter, Certificate.read(charter, bytes), QuoteVerifier.intel());
            case PERMIT -> Permit.read(charter, bytes);
            case MACHINE_RECORD -> MachineRecord.read(charter, bytes);
            case TLS_ROOT, TLS_LEAF, TLS_REVOCATION -> {
                byte[] again = TlsRecord.read(charter, bytes).draft().unsigned();
                assertHolds(bytes, Arrays.copyOfRange(again, Preamble.BYTES, again.length));
            }
            case MANIFEST -> Manifest.read(bytes).slotFor(charter.team());
            case PARTITION ->
                assertHolds(bytes, Identity.encode(Partition.read(bytes).members()));
            case KEY_PAGE -> KeyPage.read(bytes);
            case SEALED_AUTHORITY -> Sealer.of(bytes);
            default -> new Tree(_ -> bytes, charter.team()).all();
        }
    }

    private static void assertHoldsChanges(byte[] record, List<Change> changes) {
        changes.forEach(change -> assertHolds(record, change.bytes()));
    }

    private static void assertHolds(byte[] record, byte[] part) {
        assertThat(new String(record, ISO_8859_1).contains(new String(part, ISO_8859_1)))
                .as("what was read encodes back to the same bytes")
                .isTrue();
    }

    private static void readFolder(List<byte[]> records) throws IOException {
        Charter charter = Charter.read(records.getFirst());
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix())) {
            Path folder = disk.getPath("/team");
            Folders.put(folder.resolve("charter-" + charter.team() + ".rec"), records.getFirst());
            for (byte[] record : records.subList(1, records.size())) {
                String name = Id.hash(record) + ".rec";
                Folders.put(folder.resolve("objects").resolve(name), record);
                String other = kindOf(record).map(FOLDERS::get).orElse("objects");
                Folders.put(folder.resolve(other).resolve(name), record);
            }
            askEverything(Team.read(KnownTeam.at(disk.getPath("/profile"), charter, folder)));
        }
    }

    /** A refusal of one question must not hide what the next would have met, so the first is thrown at the end. */
    private static void askEverything(Team team) throws IOException {
        KnownTeam known = team.known();
        TeamState state = team.newest();
        List<Question> questions = new ArrayList<>(List.of(
                () -> new TeamCheck(known).findings(),
                () -> new History(team).events(),
                () -> new Tenures(team).withDevice(),
                () -> new GrantHistory(team).periods(),
                () -> new Docket(team, state).summary(),
                () -> new Enrolment(known).pending(state),
                () -> new TrustFolder(known).replications(),
                () -> new TlsLedger(known).list(state, TestTeam.CLOCK.instant()),
                () -> state.grants().holdings(),
                () -> state.grants().epochs(),
                state::enrolled));
        for (Group group : state.groups()) {
            questions.addAll(List.of(
                    () -> state.members(group),
                    () -> state.epochOf(group),
                    () -> new Tenures(team).inGroup(group.id()),
                    () -> new History(team).membersSince(1, group.id())));
        }
        List<CloisterException> refusals = new ArrayList<>();
        for (Question question : questions) {
            try {
                question.ask();
            } catch (CloisterException refusal) {
                refusals.add(refusal);
            }
        }
        Obstacles.throwGravest(refusals);
    }

    private static Optional<Kind> kindOf(byte[] record) {
        return Arrays.stream(Kind.values())
                .filter(kind -> kind.isClaimedBy(record))
                .findAny();
    }
}
