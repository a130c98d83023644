package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.crypto.internal.model.Finding.Kind.BEHIND;
import static org.cloister.crypto.internal.model.Finding.Kind.DAMAGED;
import static org.cloister.crypto.internal.model.Finding.Kind.FORK;
import static org.cloister.crypto.internal.model.Finding.Kind.IGNORED;
import static org.cloister.crypto.internal.model.Finding.Kind.SYNCING;
import static org.cloister.vault.internal.fs.Fixtures.flip;
import static org.cloister.vault.internal.usecase.CheckingFilesTest.kinds;
import static org.cloister.vault.internal.usecase.Story.password;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checking and repairing a shared vault's keyring and its team's folder. */
class CheckingKeysTest {
    @TempDir
    Path root;

    private Story story;

    @BeforeEach
    void share() throws IOException {
        story = new Story(root);
        story.ben.write("/f", "first");
    }

    @AfterEach
    void close() {
        story.close();
    }

    @Test
    void eachMissingRecordIsLagAndEachChangedOneIsDamage() throws IOException {
        assertThat(asMember().findings()).isEmpty();
        List<Path> records = new ArrayList<>(story.keyring("list-"));
        records.addAll(Story.filesIn(story.team.resolve("log")));
        for (Path record : records) {
            byte[] bytes = Files.readAllBytes(record);
            Files.delete(record);
            assertThat(kinds(asMember())).contains(BEHIND).doesNotContain(DAMAGED);
            Files.write(record, bytes);
            flip(record, bytes.length - 1);
            assertThat(asMember().findings())
                    .extracting(Finding::kind, Finding::path)
                    .contains(tuple(DAMAGED, record.toString()));

            assertThat(story.ben
                            .workspace
                            .checking()
                            .repair(story.vault, null, null)
                            .findings())
                    .isEmpty();
            assertThat(record).hasBinaryContent(bytes);
        }
        assertThat(Story.filesIn(story.vault.resolve("set-aside"))).hasSameSizeAs(story.keyring("list-"));
    }

    @Test
    void aVaultThatCannotBeUnlockedStillHasFindings() throws IOException {
        List<Path> epochs = story.keyring("epoch-");
        for (Path epoch : epochs) {
            flip(epoch, 100);
        }
        assertThat(repairAsOwner().findings())
                .extracting(Finding::path)
                .containsAll(epochs.stream().map(Path::toString).toList());
        for (Path epoch : epochs) {
            Files.delete(epoch);
        }
        assertThat(kinds(asMember())).containsExactly(SYNCING);
    }

    @Test
    void afterARestoreAndItsRepairEveryoneWritesAndTheRemovedStayOut() throws IOException {
        Story.Person cy = story.enrol("cy", EngineKind.JVM);
        story.administer().addToGroup("finance", Story.addresses("cy"));
        backUp();
        story.administer().removeFromGroup("finance", Story.addresses("cy"));
        story.administer().createGroup("audit", Story.addresses("ben"));
        story.share("audit");
        story.ben.write("/lost", "after the backup");
        restore(story.vault, story.team);
        assertRefused(Reason.SYNCING, () -> story.ben.write("/g", "x")).contains("check --repair`");

        assertThat(story.admin.workspace.checking().repairTeam(null).findings()).isEmpty();
        assertThat(repairAsOwner().findings()).isEmpty();

        story.ben.write("/g", "second");
        story.ada.write("/h", "third");
        story.administer().rotateGroup("finance");
        assertThat(story.ada.read("/g") + story.ben.read("/f")).isEqualTo("secondfirst");
        assertRefused(Reason.NO_ACCESS, () -> cy.read("/g")).contains("removed");
    }

    @Test
    void aBackupFromBeforeARekeyIsNotLockedByTheRepair() throws IOException {
        backUp();
        rekey();
        restore(story.vault);

        assertThat(repairAsOwner().findings())
                .anyMatch(finding -> finding.message().contains("cloister forget"));
        assertThat(story.keyring("owner-")).isEmpty();
        story.ada.workspace.vaults().forget(story.vault);
        repairAsOwner();
        rekey();

        story.ben.write("/g", "second");
        assertThat(story.ben.read("/f")).isEqualTo("first");
        assertThat(asMember().findings()).isEmpty();
    }

    @Test
    void aBackupFromBeforeAConversionToV1IsWrittenAgainOnlyAfterForget() throws IOException {
        backUp();
        story.ada.workspace.rekeying().convert(story.vault, password(), null, VaultMode.V1, Story::password, _ -> {});
        restore(story.vault);

        assertThat(repairAsOwner().findings())
                .anyMatch(finding -> finding.message().contains("cloister forget"));
        assertRefused(Reason.SYNCING, () -> story.ada.openAsOwner(Intent.WRITE));

        story.ada.workspace.vaults().forget(story.vault);
        repairAsOwner();
        rekey();

        story.ben.write("/g", "second");
        assertThat(story.ben.read("/f")).isEqualTo("first");
        assertThat(asMember().findings()).isEmpty();
    }

    @Test
    void aRivalChangeOfKeysIsDamageUntilTheOwnerSetsItAside() throws IOException {
        Path theirs = root.resolve("theirs");
        Trees.copyMissing(story.vault, theirs);
        rekey();
        story.person("former", EngineKind.JVM)
                .workspace
                .rekeying()
                .rekey(theirs, password(), story.team, () -> new Password("a former owner's".toCharArray()), _ -> {});
        Trees.copyMissing(theirs, story.vault);
        assertThat(kinds(asMember())).containsExactly(DAMAGED);

        Checking.Result result = story.ada
                .workspace
                .checking()
                .repair(story.vault, new Password("the next password".toCharArray()), null);

        assertThat(result.repairs()).anyMatch(repair -> repair.contains("rival change of keys"));
        assertThat(result.findings()).isEmpty();
        story.ben.write("/g", "second");
        assertThat(story.ben.read("/f")).isEqualTo("first");
    }

    @Test
    void anAdministratorPutsBackEveryObject() throws IOException {
        for (Path object : Story.filesIn(story.team.resolve("objects"))) {
            flip(object, 20);
        }
        assertThat(kinds(story.ben.workspace.checking().checkTeam(null)))
                .hasSizeGreaterThan(3)
                .containsOnly(DAMAGED);

        assertThat(story.admin.workspace.checking().repairTeam(null).findings()).isEmpty();
        assertThat(story.enrol("cy", EngineKind.JVM)
                        .workspace
                        .checking()
                        .checkTeam(null)
                        .findings())
                .isEmpty();
    }

    @Test
    void plantedFilesGoOnlyWhenWhoeverCouldHaveWrittenThemAgrees() throws IOException {
        byte[] forged = "a forged record".getBytes(UTF_8);
        Files.write(story.vault.resolve("keyring/epoch-" + Id.hash(forged) + ".rec"), forged);
        Path list = Files.write(story.vault.resolve("keyring/list-" + Id.random() + ".rec"), forged);
        Path entry = Files.write(story.team.resolve("log/" + Id.random() + ".rec"), forged);
        story.ada.agrees = false;
        story.ben.workspace.checking().repair(story.vault, null, null);
        assertThat(kinds(repairAsOwner())).containsExactlyInAnyOrder(DAMAGED, DAMAGED, IGNORED);

        story.ada.agrees = true;
        story.admin.workspace.checking().repairTeam(null);
        assertThat(kinds(repairAsOwner())).containsExactly(IGNORED);

        assertThat(story.vault.resolve("set-aside/keyring-" + list.getFileName()))
                .hasBinaryContent(forged);
        assertThat(story.team.resolve("set-aside/log-" + entry.getFileName())).hasBinaryContent(forged);
        story.ben.write("/g", "second");
    }

    @Test
    void forkedListsAreReportedAndMerged() throws IOException {
        story.administer().createGroup("audit", Story.addresses("ben"));
        Story.Person elsewhere = story.person("elsewhere", EngineKind.JVM);
        Story.Step arrive = story.withhold(
                story.vault,
                () -> elsewhere.workspace.sharing().unshare(story.vault, password(), story.team, "finance"));
        story.share("audit");
        arrive.run();

        assertThat(kinds(asMember())).contains(FORK).doesNotContain(DAMAGED);
        assertThat(repairAsOwner().findings()).isEmpty();
        story.ben.write("/g", "second");
    }

    @Test
    void aRepairAsksBeforeItCopiesListsToAFolderThatIsNewToTheProfile() throws IOException {
        Path list = story.keyring("list-").getFirst();
        Path other = root.resolve("other");
        Path planted = Files.copy(
                list, Files.createDirectories(other.resolve("keyring")).resolve(list.getFileName()));

        story.ben.agrees = false;
        story.ben.workspace.checking().repair(other, null, null);
        assertThat(Story.filesIn(other)).containsExactly(planted);
        assertThat(story.ben.told).anyMatch(question -> question.contains("has not opened"));

        story.ben.agrees = true;
        story.ben.workspace.checking().repair(other, null, null);
        assertThat(Story.filesIn(other)).hasSameSizeAs(story.keyring("list-"));
    }

    private void rekey() throws IOException {
        story.ada
                .workspace
                .rekeying()
                .rekey(story.vault, password(), null, () -> new Password("the next password".toCharArray()), _ -> {});
    }

    private void backUp() throws IOException {
        for (Path folder : List.of(story.vault, story.team)) {
            Trees.copyMissing(folder, Path.of(folder + ".backup"));
        }
    }

    private static void restore(Path... folders) throws IOException {
        for (Path folder : folders) {
            Disk.deleteTree(folder);
            Files.move(Path.of(folder + ".backup"), folder);
        }
    }

    private Checking.Result asMember() throws IOException {
        return story.ben.workspace.checking().check(story.vault, null, null);
    }

    private Checking.Result repairAsOwner() throws IOException {
        return story.ada.workspace.checking().repair(story.vault, password(), null);
    }
}
