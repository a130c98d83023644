package org.cloister.team.internal.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.team.internal.TestTeam.address;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.enclave.Instruments;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.history.Tenures;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Packings;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Merge;
import org.cloister.team.internal.model.Merge.Addition;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.team.internal.model.Tenure;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;
import org.cloister.team.internal.publish.Upkeep;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Administrators with a copy each of the team's folder, which they sync only when a test says so. */
class MergeTest {
    private static final Instant START = TestTeam.CLOCK.instant();

    private static Engine engine;
    private static Key key;
    private static KnownTeam founded;

    @TempDir
    Path root;

    private final List<Site> sites = new ArrayList<>();
    private int day;
    private Site left;
    private Site right;

    private record Site(KnownTeam known, Administrator admin, Proposer proposer) {
        TeamState state() throws IOException {
            return Team.read(known).current();
        }

        List<Address> members(String group) throws IOException {
            return state().members(state().groupNamed(group));
        }

        Merge merge() throws IOException {
            return admin.merge(Merger.NO_CONSENT);
        }

        void receive(Site other) throws IOException {
            copyMissing(other.known.folder().path(), known.folder().path());
        }

        /** Takes only the first step, as a crash would leave it. */
        void mergeInEnclave() throws IOException {
            proposer.apply(
                    List.of(),
                    List.of(),
                    new Publication(
                            known,
                            Team.read(known).heads().stream()
                                    .map(TeamState::entry)
                                    .toList()));
        }
    }

    @BeforeAll
    static void found(@TempDir Path folder) throws IOException {
        engine = TestEngines.openUsual();
        key = engine.generate();
        founded = new Founder(folder.resolve("admin"), folder.resolve("team"), "Acme")
                .found(engine, Optional.empty(), key, key, null, TestTeam.CLOCK);
        new Administrator(founded, engine, key, TestTeam.CLOCK, new Upkeep(founded), _ -> {})
                .createGroup("finance", addresses("ada", "ben"));
    }

    @AfterAll
    static void closeEngine() {
        engine.close();
    }

    @BeforeEach
    void copyTheTeam() throws IOException {
        left = site();
        right = site();
    }

    @Test
    void aRemovalBeatsAConcurrentAdditionAndTheRestIsMadeAgain() throws IOException {
        left.admin.add("finance", addresses("cy", "mal"));
        right.admin.add("finance", addresses("dee", "mal"));
        right.admin.remove("finance", addresses("ben", "mal"));
        left.receive(right);

        Merge merge = left.merge();

        assertThat(left.members("finance")).isEqualTo(addresses("ada", "cy", "dee"));
        assertThat(merge.restored()).containsExactly(new Addition("finance", addresses("cy", "dee")));
        assertThat(merge.dropped()).containsExactly(new Addition("finance", addresses("mal")));
        assertThat(left.merge().sentences()).isEmpty();
        assertThat(new TeamCheck(left.known).findings()).isEmpty();
        assertThat(new History(Team.read(left.known)).events())
                .extracting(TeamEvent::entry, event -> event.action().toString(), TeamEvent::forked)
                .containsExactly(
                        tuple(0L, "create-team", false),
                        tuple(1L, "create-group", false),
                        tuple(2L, "add-to-group", true),
                        tuple(2L, "add-to-group", true),
                        tuple(3L, "remove-from-group", true),
                        tuple(4L, "merge", false),
                        tuple(5L, "add-to-group", false));
    }

    @Test
    void theRemovedAreToldTheDayOfTheirRemovalThoughAnotherBranchAddedThemLater() throws IOException {
        TestTeam.Profile ben = enrol(left, "ben");
        right.receive(left);
        Group finance = left.state().groupNamed("finance");
        day = 1;
        right.admin.remove("finance", addresses("ben"));
        day = 2;
        left.admin.remove("finance", addresses("ben"));
        left.admin.add("finance", addresses("ben"));
        left.receive(right);
        day = 3;
        left.merge();

        assertThatThrownBy(() -> ben.enter(finance))
                .hasMessageContaining(
                        "You were removed from finance on " + LocalDate.ofInstant(on(1), ZoneId.systemDefault()));
        assertThat(new Tenures(Team.read(left.known)).inGroup(finance.id()))
                .containsExactlyInAnyOrder(
                        new Tenure(address("ada"), START, null), new Tenure(address("ben"), START, on(3)));
        left.admin.add("finance", addresses("ben"));
        assertThat(ben.enter(finance)).isNotNull();
    }

    @Test
    void devicesAreEnrolledAgainUnlessAnotherBranchResetTheirOwners() throws IOException {
        left.admin.add("finance", addresses("cy"));
        right.receive(left);
        left.admin.reset(addresses("cy"));
        TestTeam.Profile cy = enrol(left, "cy");
        TestTeam.Profile ada = enrol(left, "ada");
        TestTeam.Profile ben = enrol(left, "ben");
        right.admin.reset(addresses("ben"));
        left.receive(right);

        Merge merge = left.merge();

        Group finance = left.state().groupNamed("finance");
        assertThat(merge.reenrolled()).isEqualTo(addresses("ada", "cy"));
        assertThat(merge.voided()).isEqualTo(addresses("ben"));
        assertThat(left.members("finance")).isEqualTo(addresses("ada", "ben", "cy"));
        assertThat(ada.enter(finance))
                .isEqualTo(cy.enter(finance))
                .isEqualTo(left.state().epochOf(finance).keys());
        assertThatThrownBy(() -> ben.enter(finance)).hasMessageContaining("were voided on");
    }

    @Test
    void groupsOfOneNameStayApartUntilOneIsDeleted() throws IOException {
        left.admin.createGroup("legal", addresses("ada"));
        left.admin.add("finance", addresses("cy"));
        right.admin.createGroup("Legal", addresses("ben"));
        right.admin.delete("finance");
        left.receive(right);

        Merge merge = left.merge();

        assertThat(merge.dropped()).containsExactly(new Addition("finance", addresses("cy")));
        assertThat(merge.namesakes()).hasSize(2).allMatch(name -> name.matches("[lL]egal~\\p{XDigit}{8}"));
        assertThat(left.members(merge.namesakes().getFirst())).isEqualTo(addresses("ben"));
        assertThatThrownBy(() -> left.admin.remove("legal", addresses("ada")))
                .hasMessageContainingAll(merge.namesakes().toArray(String[]::new));
        left.admin.delete(merge.namesakes().getFirst());
        assertThat(left.members("legal")).isEqualTo(addresses("ada"));
    }

    @Test
    void anotherAdministratorFinishesAMergeAndARemovalWithdrawsWhatItOwes() throws IOException {
        left.admin.add("finance", addresses("cy", "mal", "nat"));
        right.admin.rotate("finance");
        left.receive(right);
        left.mergeInEnclave();
        right.receive(left);

        assertThat(new TeamCheck(right.known).findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("cy@example.org", "--repair"));
        right.admin.remove("finance", addresses("mal"));
        right.admin.expel(addresses("nat"));
        right.merge();
        assertThat(right.members("finance")).isEqualTo(addresses("ada", "ben", "cy"));
    }

    @Test
    void twoWhoMergeAtOnceAgreeAfterOneMore() throws IOException {
        left.admin.add("finance", addresses("cy"));
        right.admin.remove("finance", addresses("ben"));
        for (int round = 0; round < 2; round++) {
            left.receive(right);
            right.receive(left);
            left.merge();
            right.merge();
        }
        left.receive(right);
        assertThat(left.merge().sentences()).hasSize(1);
        right.receive(left);
        assertThat(right.merge().sentences()).isEmpty();
        assertThat(right.members("finance")).isEqualTo(addresses("ada", "cy"));
    }

    @Test
    void moreBranchesThanTheEnclaveTakesAreMergedInSteps() throws IOException {
        for (int number = 0; number < 10; number++) {
            Site other = site();
            other.admin.add("finance", addresses("user" + number));
            left.receive(other);
        }
        assertThat(left.merge().branches()).isEqualTo(10);
        assertThat(left.members("finance")).hasSize(12);
    }

    @Test
    void aRemovalThatArrivesDuringAMergeIsNotUndoneByIt() throws IOException {
        left.admin.add("finance", addresses("mal"));
        right.receive(left);
        right.admin.remove("finance", addresses("mal"));
        for (int number = 0; number < 8; number++) {
            Site other = site();
            other.admin.add("finance", addresses("user" + number));
            left.receive(other);
        }
        // The clock is asked once for each entry, when the log has been read.
        InstantSource syncing = () -> {
            try {
                left.receive(right);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return START;
        };

        Throwable disturbed = catchThrowable(
                () -> new Administrator(left.known, engine, key, syncing, new Upkeep(left.known), _ -> {})
                        .merge(Merger.NO_CONSENT));
        left.merge();

        assertThat(left.members("finance")).hasSize(10).doesNotContain(address("mal"));
        assertThat(disturbed).isInstanceOf(CloisterException.class);
    }

    @Test
    void aSyncBetweenAMergesStepsTakesTheSecondFirst() throws IOException {
        left.admin.rotate("finance");
        right.admin.add("finance", addresses("cy"));
        left.receive(right);
        left.mergeInEnclave();

        left.admin.sync("finance", addresses("ada"), _ -> {});
        left.merge();

        assertThat(left.members("finance")).isEqualTo(addresses("ada"));
    }

    @Test
    void aMissingRosterDelaysItsAdditionAndNoRemoval() throws IOException {
        left.admin.rotate("finance");
        right.admin.add(
                "finance",
                IntStream.range(0, 70)
                        .mapToObj(number -> address("user" + number))
                        .toList());
        List<Id> rosters = LogEntry.read(right.state().entry())
                .changes()
                .getFirst()
                .people()
                .pages();
        left.receive(right);
        left.known.folder().objects().delete(rosters);

        assertThat(left.merge().unfinished()).isNotNull();
        left.admin.remove("finance", addresses("ben"));
        left.receive(right);
        left.merge();
        assertThat(left.members("finance")).hasSize(71).doesNotContain(address("ben"));
    }

    @Test
    void aBranchWhoseStateWasCollectedElsewhereIsMergedOnceItsAdministratorIsBack() throws IOException {
        right.admin.rotate("finance");
        left.receive(right);
        Set<Id> collected = new HashSet<>(left.known.folder().objects().list().keySet());
        right.admin.createGroup("legal", addresses("ada"));
        Packings.setGrace(left.known, 1);
        left.admin.remove("finance", addresses("ben"));
        for (int step = 0; step < 8; step++) {
            left.admin.rotate("finance");
        }
        collected.removeAll(left.known.folder().objects().list().keySet());
        assertThat(collected).isNotEmpty();
        right.known.folder().objects().delete(collected);
        right.receive(left);

        right.merge();
        assertThat(right.members("finance")).isEqualTo(addresses("ada"));
        assertThat(right.members("legal")).isEqualTo(addresses("ada"));
    }

    /** {@code -Dmerge.members=1000000} tries it at full size. */
    @Test
    void theEnclaveHoldsLittleOfAGroupWhoseEveryPartitionDiffers() throws IOException {
        int size = Integer.getInteger("merge.members", 500);
        left.admin.add(
                "finance",
                IntStream.range(0, size)
                        .mapToObj(number -> address("user" + number))
                        .toList());
        right.receive(left);
        left.admin.rotate("finance");
        right.admin.remove("finance", addresses("ben"));
        left.receive(right);

        Instruments instruments = new Instruments(engine);
        instruments.takeHeapPeak();
        left.merge();
        long peak = instruments.takeHeapPeak();
        System.out.println("Merging " + size + " members took " + peak + " bytes of the enclave's heap");
        assertThat(peak).isBetween(1L, 8L << 20);
        assertThat(left.state().groupNamed("finance").size()).isEqualTo(size + 1);
    }

    @Test
    void theLogAloneTellsWhoIsInAfterAnyForksAndHalfMerges() throws IOException {
        site();
        Random random = new Random(11);
        Id finance = left.state().groupNamed("finance").id();
        for (int step = 0; step < 40; step++) {
            Site site = sites.get(random.nextInt(sites.size()));
            if (random.nextInt(3) == 0) {
                site.receive(sites.get(random.nextInt(sites.size())));
            }
            if (Team.read(site.known).heads().size() > 1) {
                site.mergeInEnclave();
            } else if (random.nextInt(4) == 0) {
                site.merge();
            } else {
                List<Address> person = addresses("user" + random.nextInt(4));
                if (site.members("finance").containsAll(person)) {
                    site.admin.remove("finance", person);
                } else {
                    site.admin.add("finance", person);
                }
            }
            assertThat(new Tenures(Team.read(site.known)).inGroup(finance))
                    .filteredOn(tenure -> tenure.until() == null)
                    .extracting(Tenure::address)
                    .as("step %d", step)
                    .containsExactlyInAnyOrderElementsOf(site.members("finance"));
        }
    }

    private Site site() throws IOException {
        Path place = root.resolve("site" + sites.size());
        KnownTeam known = KnownTeam.at(place.resolve("profile"), founded.charter(), place.resolve("team"));
        copyMissing(founded.home(), known.home());
        copyMissing(founded.folder().path(), known.folder().path());
        sites.add(new Site(
                known.pin(),
                new Administrator(known, engine, key, () -> on(day), new Upkeep(known), _ -> {}),
                new Proposer(known, engine, key, () -> on(day))));
        return sites.getLast();
    }

    private TestTeam.Profile enrol(Site site, String name) throws IOException {
        KnownTeam known = KnownTeam.at(
                root.resolve(name), founded.charter(), site.known.folder().path());
        TestTeam.Profile profile = new TestTeam.Profile(address(name), known.pin(), engine, engine.generate());
        site.admin.approve(profile.address(), profile.request(), key);
        return profile;
    }

    private static Instant on(int day) {
        return START.plus(Duration.ofDays(day));
    }

    private static void copyMissing(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                if (Files.notExists(copy)) {
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            }
        }
    }
}
