package org.cloister.team.internal.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import org.cloister.crypto.Engine;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.change.Merger;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.log.Packings;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Merge;
import org.cloister.team.internal.model.Merge.Addition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An addition is cut short, another administrator goes on, and finishing the addition forks the log. */
class InterruptedChangeTest {
    private final Engine engine = TestEngines.openUsual();

    @TempDir
    Path root;

    private TestTeam team;
    private TestTeam.Twin other;

    InterruptedChangeTest() throws IOException {}

    @BeforeEach
    void interruptAnAddition() throws IOException {
        team = new TestTeam(root, engine);
        team.admin.createGroup("finance", addresses("ada", "ben"));
        team.admin.createGroup("legal", addresses("ada"));
        other = team.twin();

        Team log = Team.read(team.known);
        Publication publication = new Publication(log, List.of(log.current().entry()));
        Change addition = Change.add(
                log.current().groupNamed("finance"), log.current().rosterOf(addresses("cy", "dee"), publication));
        team.proposer().propose(publication, List.of(addition.bytes()), List.of(), publication);
        Path objects = team.known.folder().objects().path();
        Path away = Files.move(objects, root.resolve("away"));
        Files.createFile(objects);
        assertThatIOException().isThrownBy(publication::commit);
        Files.delete(objects);
        Files.move(away, objects);
        assertThat(team.known.outbox().records()).isNotEmpty();
    }

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @Test
    void theForkIsSeenAtOnceAndMergedLikeAnyOther() throws IOException {
        other.admin().add("finance", addresses("dee"));
        other.admin().remove("finance", addresses("ben", "dee"));
        receive();
        assertThat(Team.read(team.known).heads()).hasSize(1);

        assertThat(Merger.isDue(new Upkeep(team.known).prepare())).isTrue();
        assertMerged();
    }

    @Test
    void itIsMergedThoughTheOtherHasCollectedTheStateThatItWasMadeOn() throws IOException {
        other.admin().add("finance", addresses("dee"));
        other.admin().remove("finance", addresses("ben", "dee"));
        Packings.setGrace(other.known(), 1);
        for (int change = 0; change < 8; change++) {
            other.admin().rotate("legal");
        }
        receive();
        assertMerged();
    }

    private void receive() throws IOException {
        SortedMap<Path, byte[]> theirs = Folders.read(other.known().folder().path());
        Folders.set(team.known.folder().path(), theirs);
    }

    private void assertMerged() throws IOException {
        Merge merge = team.admin.merge(Merger.NO_CONSENT);
        assertThat(merge.branches()).isEqualTo(2);
        assertThat(merge.dropped()).containsExactly(new Addition("finance", addresses("dee")));
        assertThat(team.state().members(team.state().groupNamed("finance"))).isEqualTo(addresses("ada", "cy"));
        assertThat(team.known.outbox().records()).isEmpty();
        assertThat(new TeamCheck(team.known).findings()).isEmpty();
    }
}
