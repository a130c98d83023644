package org.cloister.team.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.change.ForkedChanges;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.history.Tenures;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs of a two-person team whose key the test holds, so that it can write what no enclave would. */
class LogAuditTest {
    private static final Instant TIME = TestTeam.CLOCK.instant();
    private static final Id GROUP = Id.hash(new byte[0]);

    private Engine engine;
    private Key teamKey;
    private Key auditorKey;
    private KnownTeam known;
    private SignedRecord first;

    @BeforeEach
    void found(@TempDir Path root) throws IOException {
        engine = Engines.open(EngineKind.JVM);
        teamKey = engine.generate();
        auditorKey = engine.generate();
        SignedRecord charter = new Draft(Kind.CHARTER)
                .time(1, TIME)
                .text(2, "Acme")
                .bytes(3, engine.publicKeys(auditorKey).signingKey())
                .flag(4, true)
                .u8(5, 4)
                .id(6, GROUP)
                .sign(Id.of(new byte[Id.BYTES]), engine, teamKey);
        known = KnownTeam.at(root.resolve("profile"), Charter.read(charter.bytes()), root.resolve("team"));
        known.folder().charters().write(charter.bytes());
        first = write(entry(List.of(), List.of(), null));
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void anAdditionNeedsThisAuditorsApprovalOfItsOwnBytes() throws IOException {
        Change ada = addition("ada");
        SignedRecord head = write(entry(List.of(first), List.of(ada), approval(ada, auditorKey)));
        head = write(entry(List.of(head), List.of(removal("ada")), null));
        assertThat(breaches()).isEmpty();

        head = write(entry(List.of(head), List.of(ada), null));
        head = write(entry(List.of(head), List.of(ada), approval(ada, teamKey)));
        write(entry(List.of(head), List.of(addition("mal")), approval(ada, auditorKey)));
        assertThat(breaches()).hasSize(3).allMatch(text -> text.contains("without the auditor's approval"));
    }

    @Test
    void anOldEntryWithABadSignatureIsFoundThoughItsHashIsVouchedFor() throws IOException {
        byte[] bytes = entry(List.of(first), List.of(removal("ada")), null).bytes();
        bytes[bytes.length - 40] ^= 1;
        SignedRecord unsigned = write(Envelope.parse(bytes).orElseThrow().vouchedFor());
        write(entry(List.of(unsigned), List.of(removal("ben")), null));
        assertThat(breaches()).singleElement().asString().contains("Log entry 1, by Admin", "signature");
    }

    @Test
    void aWrongHeightAndAMergeWithChangesAreFound() throws IOException {
        byte[] bytes = entry(List.of(first), List.of(removal("ada")), null).bytes();
        bytes[10 + Id.BYTES + Long.BYTES - 1] = 7;
        int signed = bytes.length - 64;
        System.arraycopy(engine.sign(teamKey, Arrays.copyOf(bytes, signed)), 0, bytes, signed, 64);
        SignedRecord high = write(Envelope.parse(bytes).orElseThrow().vouchedFor());
        SignedRecord other = write(entry(List.of(first), List.of(removal("ben")), null));
        write(entry(List.of(high, other), List.of(removal("cy")), null));
        assertThat(breaches())
                .satisfiesExactly(
                        text -> assertThat(text).contains("Log entry 7", "not one higher"),
                        text -> assertThat(text).contains("Log entry 8", "merge that makes changes"));
    }

    /** With {@code -Dlog.entries=40000} it shows how long each reading of a long log takes. */
    @Test
    void aLongLogWithManyForksIsReadWhole() throws IOException {
        int rounds = Integer.getInteger("log.entries", 200) / 4;
        SignedRecord head = first;
        for (int round = 0; round < rounds; round++) {
            SignedRecord left = write(entry(List.of(head), List.of(addition("user" + round)), null));
            SignedRecord right = write(entry(List.of(head), List.of(removal("user" + round / 2)), null));
            head = write(entry(List.of(left, right), List.of(), null));
            head = write(entry(List.of(head), List.of(addition("user" + round)), null));
        }
        Team team = Team.read(known);
        team.entries();
        List<Instant> times = new ArrayList<>(List.of(Instant.now()));
        assertThat(new History(team).events()).hasSize(4 * rounds + 1);
        times.add(Instant.now());
        assertThat(new Tenures(team).inGroup(GROUP)).hasSize(2 * rounds);
        times.add(Instant.now());
        assertThat(new ForkedChanges(team).claims().get(GROUP).values())
                .filteredOn(ForkedChanges.Claim::stands)
                .hasSize(rounds / 2);
        times.add(Instant.now());
        assertThat(LogAudit.findings(team)).hasSize(2 * rounds);
        times.add(Instant.now());
        for (int step = 1; step < times.size(); step++) {
            System.out.println(List.of("events", "tenures", "claims", "audit").get(step - 1) + ": "
                    + Duration.between(times.get(step - 1), times.get(step)).toMillis() + " ms");
        }
    }

    private List<String> breaches() throws IOException {
        return LogAudit.findings(Team.read(known)).stream()
                .peek(finding -> assertThat(finding.kind()).isEqualTo(Finding.Kind.DAMAGED))
                .map(Finding::message)
                .toList();
    }

    private static Change addition(String name) {
        return new Change(Change.Operation.ADD, GROUP, null, GROUP, null, rosterOf(name), null);
    }

    private static Change removal(String name) {
        return new Change(Change.Operation.REMOVE, GROUP, null, null, null, rosterOf(name), null);
    }

    private static Roster rosterOf(String name) {
        return Roster.of(Identity.first(TestTeam.address(name)));
    }

    private Id approval(Change change, Key signer) throws IOException {
        Approval approval = Approval.sign(known.id(), List.of(change), TIME, engine, signer);
        known.folder().objects().write(approval.record().bytes());
        return approval.id();
    }

    private SignedRecord entry(List<SignedRecord> parents, List<Change> changes, Id approval) {
        return new Draft(Kind.LOG_ENTRY)
                .after(parents)
                .time(1, TIME)
                .text(2, "Admin")
                .all(5, changes.stream().map(Change::bytes).toList())
                .id(6, approval)
                .sign(known.id(), engine, teamKey);
    }

    private SignedRecord write(SignedRecord entry) throws IOException {
        Path log = Files.createDirectories(known.folder().log().path());
        Files.write(log.resolve(TeamFolder.labelOf(entry) + entry.id() + ".rec"), entry.bytes());
        return entry;
    }
}
