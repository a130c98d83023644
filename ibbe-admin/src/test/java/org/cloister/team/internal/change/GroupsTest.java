package org.cloister.team.internal.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.team.internal.TestTeam.address;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.Packings;
import org.cloister.team.internal.log.Shelf;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Departure;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.Holding;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.team.internal.model.TeamEvent.Action;
import org.cloister.team.internal.publish.Publication;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GroupsTest {
    @AutoClose
    private final Engine engine = TestEngines.openUsual();

    @TempDir
    Path root;

    @Test
    void aNameFollowsItsGroupThroughADeletion() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("finance", addresses("ada"));
        team.admin.add("finance", addresses("ben"));
        team.admin.delete("finance");
        team.admin.createGroup("finance", addresses("cy"));
        team.admin.add("finance", addresses("di"));
        assertThat(team.state().members(team.state().groupNamed("finance"))).isEqualTo(addresses("cy", "di"));
    }

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void membersOnEveryEngineGetTheKeyUntilTheyAreRemoved(EngineKind kind) throws IOException {
        try (Engine authority = TestEngines.open(kind);
                Engine jvm = TestEngines.open(EngineKind.JVM)) {
            TestTeam team = new TestTeam(root, authority);
            team.admin.createGroup("finance", addresses("ada", "ben"));
            TestTeam.Profile ada = team.enrol("ada", jvm);
            TestTeam.Profile ben = team.enrol("ben", authority);
            Group before = team.state().groupNamed("finance");
            assertThat(List.of(ada.enter(before), ben.enter(before)))
                    .containsOnly(team.state().epochOf(before).keys());

            team.admin.remove("Finance", addresses("ben"));

            Group after = team.state().groupNamed("finance");
            assertThat(ada.enter(after))
                    .isEqualTo(team.state().epochOf(after).keys())
                    .isNotEqualTo(team.state().epochOf(before).keys());
            assertRefused(NO_ACCESS, () -> ben.enter(after)).startsWith("You were removed from finance on 2026-03-1");
        }
    }

    @Test
    void newMemberReachesEveryEarlierEpoch() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("finance", List.of());
        List<GroupEpoch> epochs = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            epochs.add(team.state().epochOf(team.state().groupNamed("finance")));
            team.admin.rotate("finance");
        }
        TestTeam.Profile ada = team.enrol("ada", engine);
        team.admin.add("finance", addresses("ada"));

        try (Member member = ada.unlock()) {
            Team log = Team.read(ada.known());
            member.enter(log, epochs.getFirst().group(), "finance");
            for (GroupEpoch epoch : epochs) {
                assertThat(member.keyOf(epoch, log).map(engine::publicKeys)).contains(epoch.keys());
            }
        }
    }

    @Test
    void removalFromALargeGroupRewritesOnePartition() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        List<Address> people =
                IntStream.range(0, 10_000).mapToObj(i -> address("p" + i)).toList();
        team.admin.createGroup("all", people);
        TestTeam.Profile last = team.enrol("p9999", engine);
        Packings.setGrace(team.known, 1);

        team.admin.remove("all", addresses("p17"));

        Group group = team.state().groupNamed("all");
        assertThat(Shelf.of(team.known.folder()).parcels().getFirst().records())
                .as("the entry, a partition, the manifest, the epoch and a leaf")
                .hasSize(5);
        assertThat(team.state().manifestOf(group).slots()).hasSizeBetween(34, 100);
        assertThat(team.state().members(group)).hasSize(9_999).isSorted().doesNotContain(address("p17"));
        assertThat(last.enter(group)).isEqualTo(team.state().epochOf(group).keys());
    }

    @Test
    void mistakesChangeNothing() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("finance", addresses("ada", "ben"));

        assertRefused(INVALID_INPUT, () -> team.admin.remove("finance", addresses("ada", "bne")))
                .contains("bne@example.org", "nobody was removed");
        assertRefused(INVALID_INPUT, () -> team.admin.expel(addresses("ada", "bne")));
        assertRefused(INVALID_INPUT, () -> team.admin.createGroup("FINANCE", List.of()));
        assertRefused(INVALID_INPUT, () -> team.admin.createGroup("two\nlines", List.of()));
        assertRefused(INVALID_INPUT, () -> team.admin.add("legal", addresses("ada")));
        assertThat(team.admin.add("finance", addresses("ada", "ada")))
                .isEqualTo(new GroupChange("finance", List.of(), addresses("ada"), 2));
        assertThat(team.state().entry().height()).isEqualTo(1);
    }

    @Test
    void leaverLosesEveryGroupAndComesBackAsSomeoneNew() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        TestTeam.Profile laptop = team.enrol("ben", engine);
        TestTeam.Profile desktop = team.enrol("ben", engine);
        team.admin.createGroup("finance", addresses("ben"));
        team.admin.createGroup("legal", addresses("ada", "ben"));

        assertThat(team.admin.expel(addresses("ben")))
                .containsExactly(new Departure(address("ben"), List.of("finance", "legal"), 2, Holding.NONE));
        team.admin.add("legal", addresses("ben"));
        team.admin.approve(address("ben"), desktop.request(), team.auditorKey);

        Group legal = team.state().groupNamed("legal");
        assertThat(desktop.enter(legal)).isEqualTo(team.state().epochOf(legal).keys());
        assertRefused(NO_ACCESS, () -> laptop.enter(legal)).startsWith("You were removed from the team Acme");
        assertThat(team.state().members(team.state().groupNamed("finance"))).isEmpty();
    }

    @Test
    void eachMissingObjectIsLagAndTheLogAloneTellsOfARemoval() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        TestTeam.Profile ada = team.enrol("ada", engine);
        TestTeam.Profile ben = team.enrol("ben", engine);
        team.admin.createGroup("finance", addresses("ada", "ben"));
        team.admin.remove("finance", addresses("ben"));
        Group group = team.state().groupNamed("finance");
        Path objects = team.known.folder().objects().path();
        Path away = Files.move(objects, root.resolve("away"));
        Files.createDirectory(objects);

        assertRefused(NO_ACCESS, () -> ben.enter(group)).startsWith("You were removed");
        // The groups' leaf, the people's leaf, the delivery, the manifest, the partition, the epoch and the powers.
        for (int missing = 7; missing > 0; missing--) {
            String file =
                    assertRefused(SYNCING, () -> ada.enter(group)).actual().replaceAll(".*/(\\w+\\.rec).*", "$1");
            Files.move(away.resolve(file), objects.resolve(file));
        }
        assertThat(ada.enter(group)).isEqualTo(team.state().epochOf(group).keys());
    }

    @Test
    void everyCommandIsOneEntryOfTheLog() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.enrol("ada", engine);
        team.admin.createGroup("finance", addresses("ada"));
        team.admin.add("finance", addresses("cy", "ben"));
        team.admin.remove("finance", addresses("cy"));
        team.admin.rotate("finance");
        team.admin.expel(addresses("ben"));

        assertThat(new History(Team.read(team.known)).events())
                .extracting(TeamEvent::entry, TeamEvent::action, TeamEvent::group, TeamEvent::people)
                .containsExactly(
                        tuple(0L, Action.CREATE_TEAM, null, List.of()),
                        tuple(1L, Action.APPROVE_DEVICE, null, addresses("ada")),
                        tuple(2L, Action.CREATE_GROUP, "finance", addresses("ada")),
                        tuple(3L, Action.ADD_TO_GROUP, "finance", addresses("ben", "cy")),
                        tuple(4L, Action.REMOVE_FROM_GROUP, "finance", addresses("cy")),
                        tuple(5L, Action.ROTATE_GROUP, "finance", List.of()),
                        tuple(6L, Action.REMOVE_FROM_TEAM, null, addresses("ben")));
    }

    @Test
    void additionWhoseEntryCouldNotBeWrittenIsLoggedByTheNextCommand() throws IOException {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("finance", List.of());
        Path log = team.known.folder().log().path();
        Path away = root.resolve("away");
        TeamState state = team.state();
        Publication publication = new Publication(team.known, List.of(state.entry()));
        Change add = Change.add(state.groupNamed("finance"), Roster.of(Identity.first(address("ben"))));
        Files.move(log, away);
        Files.createFile(log);
        assertThatIOException().isThrownBy(() -> team.proposer().apply(List.of(add.bytes()), List.of(), publication));
        Files.delete(log);
        Files.move(away, log);

        assertThat(team.admin.remove("finance", addresses("ben")).changed()).containsExactly(address("ben"));
        assertThat(new History(Team.read(team.known)).events())
                .extracting(TeamEvent::action)
                .contains(Action.ADD_TO_GROUP);
    }

    @Test
    void commandsAtOnceDoNotForkTheLog() throws Exception {
        TestTeam team = new TestTeam(root, engine);
        team.admin.createGroup("finance", List.of());
        List<Callable<GroupChange>> adds = IntStream.range(0, 8)
                .<Callable<GroupChange>>mapToObj(i -> () -> team.admin.add("finance", addresses("p" + i)))
                .toList();

        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<GroupChange> add : threads.invokeAll(adds)) {
                add.get();
            }
        }

        assertThat(team.state().groupNamed("finance").size()).isEqualTo(8);
    }
}
