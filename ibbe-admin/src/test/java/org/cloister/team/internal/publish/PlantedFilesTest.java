package org.cloister.team.internal.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.team.internal.TestTeam.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.cloister.crypto.Engine;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.Folders;
import org.cloister.team.internal.TestTeam;
import org.cloister.team.internal.change.Auditor;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.log.Packings;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.trust.TrustFolder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Links and folders that someone has put in a team's folder, where Cloister writes and deletes. */
class PlantedFilesTest {
    @TempDir
    Path root;

    private final Engine engine = TestEngines.openUsual();
    private TestTeam team;
    private Path folder;

    @BeforeEach
    void found() throws IOException {
        team = new TestTeam(root, engine);
        folder = team.known.folder().path();
        team.admin.createGroup("finance", addresses("ada"));
        Packings.setGrace(team.known, 1);
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"log", "objects", "requests", "trust", "approvals", "approvals/rosters"})
    void aLinkInPlaceOfAFolderIsRefusedAndNothingChangesBehindIt(String name) throws IOException {
        Path link = folder.resolve(name);
        Path elsewhere = Files.move(Files.createDirectories(link), root.resolve("elsewhere"));
        new RecordFolder(elsewhere, "epoch-").write(new byte[] {1, 2, 3});
        Set<Path> before = Folders.read(elsewhere).keySet();
        Files.createSymbolicLink(link, elsewhere);

        assertRefused(DAMAGED, this::useEveryFolder).contains("is a link");

        assertThat(Folders.read(elsewhere).keySet()).isEqualTo(before);
    }

    @Test
    void theUserMayReachTheTeamThroughALink() throws IOException {
        Files.createSymbolicLink(folder, Files.move(folder, root.resolve("elsewhere")));

        useEveryFolder();

        assertThat(team.state().groupNamed("finance").size()).isEqualTo(71);
    }

    @Test
    void aFolderNamedLikeACopyOfARecordStopsNoDeletion() throws IOException {
        team.join("ben", engine);
        for (RecordFolder records :
                List.of(team.known.folder().objects(), team.known.folder().requests())) {
            for (Id id : records.list().keySet()) {
                Folders.put(records.path().resolve(id + " (1).rec/file"), new byte[1]);
            }
        }
        team.known
                .folder()
                .requests()
                .delete(team.known.folder().requests().list().keySet());
        rotateUntilCollected();

        assertThat(Team.read(team.known).seen().archives()).isNotEmpty();
        assertThat(Collector.isDue(new Upkeep(team.known).prepare())).isFalse();
    }

    /** Moving a real one would take the file that it stands for out of everyone's folder. */
    @Test
    void aPlaceholderIsNamedButOnlyAPersonRemovesIt() throws IOException {
        Path planted = Files.createFile(folder.resolve("log/." + Id.random() + ".rec.icloud"));

        assertRefused(SYNCING, () -> team.admin.rotate("finance")).contains(planted.toString());
        assertThat(new TeamCheck(team.known).strays()).isEmpty();

        Files.delete(planted);
        assertThat(Team.read(team.known).obstacle()).isEmpty();
    }

    private void useEveryFolder() throws IOException {
        rotateUntilCollected();
        team.enrol("ben", engine);
        TrustFolder.publish(team.known, new byte[] {4});
        new Auditor(team.known, engine, team.auditorKey, TestTeam.CLOCK)
                .add(
                        "finance",
                        IntStream.range(0, 70)
                                .mapToObj(number -> TestTeam.address("user" + number))
                                .toList());
        team.admin.issue();
        assertThat(new TeamCheck(team.known).findings())
                .as("only the byte in trust/ is amiss")
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.IGNORED);
    }

    private void rotateUntilCollected() throws IOException {
        for (int i = 0; i < 4; i++) {
            team.admin.rotate("finance");
        }
    }
}
