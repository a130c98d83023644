package org.cloister.team.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.PackDraft;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.change.Merger;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.publish.Upkeep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team that packs every few changes, as its members, other administrators and a sync client meet it. */
class PackingTest {
    @TempDir
    Path root;

    private final Engine engine = TestEngines.openUsual();
    private TestTeam team;
    private TestTeam.Profile ada;
    private Path folder;
    private Group finance;
    private int changes;

    @BeforeEach
    void found() throws IOException {
        team = new TestTeam(root, engine);
        folder = team.known.folder().path();
        ada = team.enrol("ada", engine);
        Packings.setGrace(team.known, 2);
        Packings.setGrace(ada.known(), 2);
        team.admin.createGroup("finance", addresses("ada", "ben"));
        team.admin.createGroup("legal", addresses("ben"));
        finance = team.state().groupNamed("finance");
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void foldersStaySmallAndAMemberWhoIsBehindOpensEverything() throws IOException {
        GroupEpoch first = team.state().epochOf(finance);
        ada.enter(finance);

        change(120);

        assertThat(Folders.read(folder)).hasSizeLessThan(35);
        assertThat(Folders.read(team.known.home())).hasSizeLessThan(40);
        Team log = Team.read(ada.known());
        assertThat(log.obstacle()).isEmpty();
        try (Member member = ada.unlock()) {
            member.enter(log, finance.id(), "finance");
            assertThat(member.keyOf(first, log).map(engine::publicKeys)).contains(first.keys());
        }
        assertThat(Folders.read(ada.known().home())).hasSizeLessThan(15);
        assertThat(Team.read(ada.known()).log().recent()).hasSizeLessThan(8);
        assertThat(log.entries()).hasSize(124);
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
        assertThat(new TeamCheck(ada.known()).findings()).isEmpty();
    }

    @Test
    void spareParcelsThatAreWrittenOverSpentOnesAreWhole() throws IOException {
        change(30);
        Path log = team.known.kept().log().path();
        byte[] longer = new byte[100_000];
        team.known.blanks().replaceWith(List.of(Files.write(root.resolve("spent"), longer)));

        change(7);

        Shelf kept = Shelf.of(team.known.kept());
        assertThat(kept.unopened()).isEmpty();
        assertThat(kept.parcels()).isNotEmpty().allSatisfy(parcel -> {
            assertThat(parcel.file()).hasParent(log).hasSize(parcel.size());
            assertThat(parcel.records()).isNotEmpty();
        });
    }

    @Test
    void aNewcomerReadsOnlyTheEndOfTheLogUntilAnOldEntryMustBeProved() throws IOException {
        Id early = team.state().entry().id();
        change(40);

        Team log = Team.read(newcomer(folder));

        assertThat(log.obstacle()).isEmpty();
        assertThat(log.log().recent()).hasSizeLessThan(8);
        assertThat(log.hasEntry(early)).isTrue();
        assertThat(log.provesEntry(early)).isTrue();
        assertThat(log.hasEntry(finance.epoch())).isFalse();
        assertThat(log.entries()).hasSize(44);
    }

    @Test
    void inAnyOrderOfArrivalAReaderWaitsAndNeverWritesByAnOlderEntry() throws IOException {
        change(9);
        SortedMap<Path, byte[]> before = Folders.read(folder);
        long start = team.state().entry().height();
        change(14);
        SortedMap<Path, byte[]> after = Folders.read(folder);
        Set<Path> differing = new TreeSet<>(before.keySet());
        differing.addAll(after.keySet());
        differing.removeIf(file -> before.containsKey(file) && after.containsKey(file));
        assertThat(differing).anyMatch(before::containsKey);

        for (int seed = 0; seed < 6; seed++) {
            Path replica = root.resolve("replica" + seed);
            Folders.set(replica, before);
            KnownTeam reader = newcomer(replica);
            if (seed % 2 == 0) {
                Team.read(reader);
            }
            List<Path> order = new ArrayList<>(differing);
            Collections.shuffle(order, new Random(seed));
            long highest = start;
            for (Path file : order) {
                byte[] content = after.get(file);
                if (content == null) {
                    Files.delete(replica.resolve(file));
                } else {
                    Folders.put(replica.resolve(file), Arrays.copyOf(content, content.length / 2));
                    assertThat(Team.read(reader).obstacle().map(CloisterException::reason))
                            .contains(SYNCING);
                    Folders.put(replica.resolve(file), content);
                    highest =
                            Math.max(highest, Long.parseLong(file.getFileName().toString(), 0, 10, 10));
                }
                Team log = Team.read(reader);
                if (log.obstacle().isEmpty()) {
                    assertThat(log.current().entry().height()).isEqualTo(highest);
                } else {
                    assertThat(log.obstacle().get().reason()).isEqualTo(SYNCING);
                }
                assertThat(new TeamCheck(reader).findings())
                        .noneMatch(finding -> finding.kind() == Finding.Kind.DAMAGED);
            }
            assertThat(Team.read(reader).current().entry().id())
                    .isEqualTo(team.state().entry().id());
        }
    }

    @Test
    void anArchiveAloneNeverMakesAHead() throws IOException {
        change(20);
        for (Pack parcel : Shelf.of(team.known.folder()).parcels()) {
            Files.delete(parcel.file());
        }

        assertThat(Team.read(newcomer(folder)).obstacle().map(CloisterException::reason))
                .contains(SYNCING);
    }

    @Test
    void aHeadThatWasMovedIntoAnArchiveStopsWritesOnlyUntilARepair() throws IOException {
        change(3);
        SignedRecord head = team.state().entry();
        Pack parcel = Shelf.of(team.known.folder()).parcels().stream()
                .filter(each -> each.cover().tips().contains(head.id()))
                .findFirst()
                .orElseThrow();
        PackDraft.archive(List.of(head), parcel.records())
                .writeTo(team.known.folder().log().path());
        Files.delete(parcel.file());
        new TeamCheck(ada.known()).putBack();
        assertThat(Team.read(ada.known()).obstacle()).isPresent();

        new TeamCheck(team.known).putBack();

        assertThat(Team.read(ada.known()).obstacle()).isEmpty();
        change(10);
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
    }

    @Test
    void aMemberIsToldThatTheLogDoesNotDescendFromWhatTheySaw() throws IOException {
        TestTeam.Twin other = team.twin();
        other.admin().remove("finance", addresses("ben"));
        SignedRecord removal = Team.read(other.known()).current().entry();
        KnownTeam member = newcomer(other.known().folder().path());
        Team.read(member);
        change(30);
        // Storage shows the other branch, and an archive which says that the removal leads to it.
        Folders.set(member.folder().path(), Folders.read(folder));
        SignedRecord forgedChild =
                new Draft(Kind.LOG_ENTRY).after(List.of(removal)).sign(team.known.id(), engine, engine.generate());
        PackDraft.archive(List.of(removal, forgedChild), Map.of())
                .writeTo(member.folder().log().path());

        assertThat(Team.read(member).heads()).hasSize(2);
        assertThat(Team.read(member).obstacle()).isPresent();
        Team cold = Team.read(newcomer(member.folder().path()));
        assertThat(cold.provesEntry(removal.id())).isFalse();
    }

    @Test
    void forgedPacksChangeNothingAndBrokenOnesCanBeSetAside() throws IOException {
        change(12);
        SignedRecord head = team.state().entry();
        SignedRecord forged =
                new Draft(Kind.LOG_ENTRY).after(List.of(head)).sign(team.known.id(), engine, engine.generate());
        Path log = team.known.folder().log().path();
        PackDraft.archive(List.of(head, forged), Map.of()).writeTo(log);
        PackDraft.parcel(forged, Map.of(team.state().groupNamed("finance").manifest(), new byte[20]))
                .writeTo(log);
        Path broken = Files.write(log.resolve("0000000099-" + Id.random() + ".pack"), new byte[200]);
        assertThat(Team.read(ada.known()).obstacle().map(CloisterException::reason))
                .contains(DAMAGED);
        assertThat(new TeamCheck(team.known).strays()).contains(broken);
        Files.delete(broken);

        assertThat(Team.read(newcomer(folder)).current().entry().id()).isEqualTo(head.id());
        ada.enter(finance);
        change(50);
        assertThat(Team.read(ada.known()).entries()).hasSize(66);
        assertThat(Team.read(ada.known()).obstacle()).isEmpty();
    }

    @Test
    void aRestoreFromBeforeThePacksIsUndone() throws IOException {
        GroupEpoch first = team.state().epochOf(finance);
        SortedMap<Path, byte[]> backup = Folders.read(folder);
        change(30);
        Folders.set(folder, backup);
        assertThat(Team.read(team.known).obstacle().orElseThrow()).hasMessageContaining("--repair");

        assertThat(new TeamCheck(team.known).putBack()).isGreaterThan(30);

        assertThat(new TeamCheck(team.known).findings()).isEmpty();
        assertThat(Folders.read(folder)).hasSizeLessThan(backup.size() + 15);
        change(10);
        try (Member member = ada.unlock()) {
            Team log = Team.read(ada.known());
            member.enter(log, finance.id(), "finance");
            assertThat(member.keyOf(first, log)).isPresent();
        }
    }

    @Test
    void eachDamagedPackIsFoundAndMadeGood() throws IOException {
        change(14);
        SortedMap<Path, byte[]> sound = Folders.read(folder);
        for (Path file : sound.keySet().stream().filter(Pack::isNamedAsOne).toList()) {
            Folders.set(folder, sound);
            byte[] flipped = sound.get(file).clone();
            flipped[flipped.length - 1] ^= 1;
            Files.write(folder.resolve(file), flipped);
            TeamCheck check = new TeamCheck(team.known);
            assertThat(check.findings()).extracting(Finding::kind).contains(Finding.Kind.DAMAGED);

            check.putBack();
            Archiver.delete(check.strays());

            assertThat(check.findings()).isEmpty();
            assertThat(new TeamCheck(newcomer(folder)).findings()).isEmpty();
        }
    }

    @Test
    void stateThatOneAdministratorCollectedComesBackFromTheOther() throws IOException {
        change(7);
        SortedMap<Path, byte[]> before = Folders.read(folder);
        TestTeam.Twin other = team.twin();
        other.admin().rotate("legal");
        change(30);
        Path theirs = other.known().folder().path();
        Folders.set(theirs, Folders.synced(before, Folders.read(folder), Folders.read(theirs)));
        assertThat(new TeamCheck(newcomer(theirs)).findings())
                .extracting(Finding::kind)
                .contains(Finding.Kind.FORK, Finding.Kind.SYNCING);

        new Upkeep(other.known()).prepare();

        assertThat(new TeamCheck(newcomer(theirs)).findings())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.FORK);

        Folders.set(folder, Folders.read(theirs));
        team.admin.merge(Merger.NO_CONSENT);
        change(12);
        assertThat(ada.enter(finance))
                .isEqualTo(
                        team.state().epochOf(team.state().groupNamed("finance")).keys());
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
    }

    @Test
    void twoAdministratorsPackTheSameRecordsAndBothBranchesStay() throws IOException {
        change(25);
        SortedMap<Path, byte[]> before = Folders.read(folder);
        TestTeam.Twin other = team.twin();
        for (int i = 0; i < 20; i++) {
            other.admin().rotate("legal");
        }
        change(30);
        Folders.set(
                folder,
                Folders.synced(
                        before,
                        Folders.read(folder),
                        Folders.read(other.known().folder().path())));

        for (KnownTeam reader : List.of(ada.known(), team.known, newcomer(folder))) {
            Team log = Team.read(reader);
            assertThat(log.gap()).isEmpty();
            assertThat(log.heads()).hasSize(2);
            assertThat(log.entries()).hasSize(4 + 25 + 20 + 30);
        }
    }

    @Test
    void aReadingOutlivesTheCollectionThatMovesItsFiles() throws IOException {
        change(8);
        Team log = Team.read(ada.known());
        change(20);

        TeamState state = log.current();
        assertThat(log.entries()).hasSize(12);
        assertThat(log.objects().read(finance.epoch())).isNotEmpty();
        assertThat(state.person(ada.address()).deliveries()).hasSize(1);
        assertThat(log.isOutdated()).isTrue();
    }

    @Test
    void aReaderWhoRacesCollectionsNeverMeetsDamageOrGoesBack() throws Exception {
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<?> changing = thread.submit(() -> {
                change(40);
                return null;
            });
            for (long seen = 0; !changing.isDone(); ) {
                Team log = Team.read(ada.known());
                log.obstacle()
                        .ifPresent(obstacle -> assertThat(obstacle.reason()).isEqualTo(SYNCING));
                assertThat(log.newest().entry().height()).isGreaterThanOrEqualTo(seen);
                seen = log.newest().entry().height();
            }
            changing.get();
        }
        assertThat(Team.read(ada.known()).current().entry().height()).isEqualTo(43);
        assertThat(new TeamCheck(ada.known()).findings()).isEmpty();
    }

    private KnownTeam newcomer(Path teamFolder) throws IOException {
        KnownTeam known = KnownTeam.at(Files.createTempDirectory(root, "profile"), team.known.charter(), teamFolder)
                .pin();
        Packings.setGrace(known, 2);
        return known;
    }

    /** Additions and removals in turn. */
    private void change(int count) throws IOException {
        for (int end = changes + count; changes < end; changes++) {
            if (changes % 2 == 0) {
                team.admin.add("finance", addresses("p" + changes));
            } else {
                team.admin.remove("finance", addresses("p" + (changes - 1)));
            }
        }
    }
}
