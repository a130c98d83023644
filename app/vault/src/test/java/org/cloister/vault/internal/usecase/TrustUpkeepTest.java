package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.crypto.internal.enclave.ThisBuild;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.Expectations;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Replication;
import org.cloister.team.internal.model.Replication.Stage;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Story.Person;
import org.cloister.vault.internal.usecase.Story.Setup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a team that a separate auditor has certified. */
class TrustUpkeepTest {
    private static final Expectation CONSENT = Expectations.usual(true);

    @TempDir
    Path root;

    private Story story;
    private Path trust;

    @BeforeEach
    void certify() throws IOException {
        story = new Story(root, Setup.SEPARATE_AUDITOR, EngineKind.SOFTWARE);
        trust = story.team.resolve("trust");
        story.view().attesting().attest(CONSENT);
        assertThat(teamOf(story.auditor).attesting().attest(CONSENT)).isPresent();
    }

    @AfterEach
    void end() {
        story.close();
    }

    @Test
    void aCheckMissesLostRecordsAndARepairPutsThemBack() throws IOException {
        List<Path> before = Story.filesIn(trust);
        assertThat(check(story.auditor)).isEmpty();
        Disk.deleteTree(trust);

        for (Person keeper : List.of(story.admin, story.auditor)) {
            assertThat(check(keeper)).extracting(Finding::kind).containsExactly(Finding.Kind.BEHIND);
            assertThat(keeper.workspace.checking().repairTeam(null).findings()).isEmpty();
        }
        assertThat(Story.filesIn(trust)).isEqualTo(before);
    }

    @Test
    void aCheckNamesDamagedAndForgedRecords() throws IOException {
        Path damaged = Story.filesIn(trust).getFirst();
        byte[] altered = Files.readAllBytes(damaged);
        altered[altered.length - 1] ^= 1;
        Files.write(damaged, altered);
        assertThat(check(story.ada))
                .extracting(Finding::kind, Finding::path)
                .contains(tuple(Finding.Kind.IGNORED, damaged.toString()));
        story.admin.workspace.checking().repairTeam(null);
        story.auditor.workspace.checking().repairTeam(null);
        assertThat(check(story.ada)).isEmpty();

        new RecordFolder(trust, "").write(altered);
        assertThat(check(story.ada)).singleElement().satisfies(finding -> {
            assertThat(finding.message()).contains("forged");
            assertThat(Path.of(finding.path())).hasBinaryContent(altered);
        });
    }

    @Test
    void anUpgradeWaitsForTheAuditorWhileTheOldEnclaveGoesOn() throws IOException {
        assumeTrue(NativeFiles.signedEnclave(EngineKind.SIMULATION).isPresent(), "built without the SGX SDK");
        Person upgraded = story.person("admin", EngineKind.SIMULATION);
        Replication asked = teamOf(upgraded).replicating().upgrade(CONSENT);
        assertThat(asked.stage()).isEqualTo(Stage.REQUESTED);
        assertThat(teamOf(upgraded).replicating().upgrade(CONSENT).code()).isEqualTo(asked.code());
        assertRefused(NO_ACCESS, () -> teamOf(upgraded).replicating().send(asked.code()));
        story.administer().addToGroup("finance", addresses("cy"));

        assertThat(teamOf(story.auditor)
                        .replicating()
                        .approve(asked.code(), CONSENT)
                        .stage())
                .isEqualTo(Stage.APPROVED);
        assertThat(teamOf(upgraded).replicating().send(asked.code()).stage()).isEqualTo(Stage.ACCEPTED);

        assertRefused(UNSUPPORTED, () -> story.administer().rotateGroup("finance"));
        teamOf(upgraded).administer().removeFromGroup("finance", addresses("ben"));
        assertThat(teamOf(story.ada).membersOf("finance")).isEqualTo(addresses("ada", "cy"));
        assertThat(teamOf(story.auditor)
                        .attesting()
                        .attest(CONSENT)
                        .orElseThrow()
                        .measurement())
                .isEqualTo(ThisBuild.measurement(EngineKind.SIMULATION).orElseThrow());
        assertThat(check(upgraded)).isEmpty();
    }

    private static List<Finding> check(Person person) throws IOException {
        return person.workspace.checking().checkTeam(null).findings();
    }

    private static TeamView teamOf(Person person) throws IOException {
        return person.workspace.teams().select(null);
    }
}
