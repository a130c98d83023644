package org.cloister.team.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.RogueTeam;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.change.Arrears;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.tls.Der;
import org.cloister.team.internal.tls.Mint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records that no enclave writes, but that someone with the team's key or the auditor's could. */
class HostileSignerTest {
    private static final Identity ADA = Identity.first(TestTeam.address("ada"));

    private final Map<Id, byte[]> objects = new HashMap<>();

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ROTATE_ATTRIBUTES")
    void aChangeLacksWhatItsOperationNeeds(Change.Operation operation) {
        byte[] bare = new Change(operation, null, null, null, null, null, null).bytes();
        assertRefused(DAMAGED, () -> Change.read(bare));
    }

    @Test
    void aRosterIsNotAsLongAsItSays() throws IOException {
        Id page = store(new Draft(Kind.ROSTER).bytes(1, Identity.encode(Collections.nCopies(70, ADA))));
        assertThat(readBack(new Roster(70, List.of(), List.of(page))).load(objects::get))
                .hasSize(70);
        for (Roster roster : List.of(
                new Roster(1, List.of(), List.of()),
                new Roster(1, List.of(ADA, ADA), List.of()),
                new Roster(69, List.of(), List.of(page)),
                new Roster(71, List.of(), List.of(page)),
                new Roster(140, List.of(), List.of(page, page)))) {
            assertRefused(DAMAGED, () -> readBack(roster).load(objects::get));
        }
        assertRefused(DAMAGED, () -> readBack(new Roster(10_000_001, List.of(), List.of(page))));
    }

    @Test
    void anAddressIsNotUtf8() {
        byte[] person = new Draft(Kind.PERSON)
                .bytes(1, new byte[] {3, 'a', '@', (byte) 0xff, 0})
                .unsigned();
        assertRefused(DAMAGED, () -> Person.read(person));
    }

    @Test
    void aManifestNamesOnePartitionTwice() throws IOException {
        assertThat(Manifest.read(
                                new Draft(Kind.MANIFEST).bytes(1, new byte[118]).unsigned())
                        .slots())
                .hasSize(1);
        assertRefused(
                DAMAGED,
                () -> Manifest.read(
                        new Draft(Kind.MANIFEST).bytes(1, new byte[2 * 118]).unsigned()));
    }

    @Test
    void aTreeHasSixteenWaysToEachOfItsNodes() throws IOException {
        Id node = store(new Draft(Kind.LEAF).bytes(1, new byte[Id.BYTES + 1]));
        for (int depth = 0; depth < 64; depth++) {
            Draft branch = new Draft(Kind.BRANCH);
            for (byte digit = 0; digit < 16; digit++) {
                branch.bytes(
                        1,
                        ByteBuffer.allocate(1 + Id.BYTES)
                                .put(digit)
                                .put(node.bytes())
                                .array());
            }
            node = store(branch);
        }
        assertThat(new Tree(objects::get, node).all()).hasSize(1);
    }

    @Test
    void aLogHasTooManyBranches(@TempDir Path root) throws IOException {
        RogueTeam team = RogueTeam.in(root);
        SignedRecord first = team.log("first", List.of());
        for (int branch = 0; branch < 257; branch++) {
            team.log("branch " + branch, List.of(), first);
        }
        assertRefused(DAMAGED, () -> new History(Team.read(team.known())).events())
                .contains("256 branches");
    }

    @Test
    void aMergesStateLacksAGroupThatABranchCreated(@TempDir Path root) throws IOException {
        RogueTeam team = RogueTeam.in(root);
        SignedRecord first = team.log("first", List.of());
        Change creation = Change.create(Id.random(), "ops", Roster.of(ADA));
        team.log("merge", List.of(), team.log("left", List.of(creation), first), team.log("right", List.of(), first));
        assertRefused(DAMAGED, () -> Arrears.of(Team.read(team.known())));
    }

    @Test
    void somethingFollowsACertificate(@TempDir Path root) throws IOException {
        Charter charter = RogueTeam.in(root).known().charter();
        byte[] der = Der.of(Mint.found("Acme", "code", Instant.now()).authority());
        assertThat(readRoot(charter, der)).isInstanceOf(TlsRecord.Root.class);
        assertRefused(DAMAGED, () -> readRoot(charter, Arrays.copyOf(der, der.length + 1)));
    }

    @Test
    void aLinkIsAsHighAsCanBe() {
        byte[] link = new Draft(Kind.MACHINE_RECORD)
                .sign(Id.random(), Outline.ENGINE, Outline.key(0))
                .bytes();
        ByteBuffer.wrap(link).putLong(Preamble.BYTES + Id.BYTES, Long.MAX_VALUE);
        Draft next = new Draft(Kind.MACHINE_RECORD)
                .after(List.of(Envelope.parse(link).orElseThrow().vouchedFor()));
        assertThat(next.sign(Id.random(), Outline.ENGINE, Outline.key(0)).height())
                .isEqualTo(Long.MAX_VALUE);
    }

    private static TlsRecord readRoot(Charter charter, byte[] der) throws CloisterException {
        Draft draft = new Draft(Kind.TLS_ROOT).bytes(1, der).bytes(2, new byte[0]);
        SignedRecord record = draft.sign(charter.team(), Outline.ENGINE, Outline.key(1));
        return TlsRecord.read(charter, record.bytes());
    }

    private Id store(Draft draft) {
        objects.put(Id.hash(draft.unsigned()), draft.unsigned());
        return Id.hash(draft.unsigned());
    }

    private static Roster readBack(Roster roster) throws CloisterException {
        return Change.read(Change.expel(roster).bytes()).people();
    }
}
