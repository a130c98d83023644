package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.WRONG_PASSWORD;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.internal.usecase.Trees.copyMissing;
import static org.cloister.vault.internal.usecase.Trees.describe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.rekey.RootKey;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** R14, on a shared vault. */
class RekeyingTest {
    @AutoClose
    private Story story;

    private List<String> tree;

    @BeforeEach
    void fill(@TempDir Path root) throws IOException {
        story = new Story(root);
        try (OpenVault open = story.ben.open(Intent.WRITE)) {
            tree = Trees.fill(open);
        }
    }

    @Test
    void everyKeyNameAndFileIsNewAndMembersGoOn() throws IOException {
        List<Path> before = Story.filesIn(story.vault.resolve("d"));
        Path elsewhere = story.root.resolve("elsewhere");
        copyMissing(story.vault, elsewhere);
        try (OpenVault held = story.ben.workspace.vaults().open(elsewhere, null, null, Intent.WRITE)) {
            assertRefused(INVALID_INPUT, () -> rekey(story.ada, story.vault, Story::password, _ -> {}));

            assertThat(rekey(story.ada, story.vault, RekeyingTest::next, _ -> {}))
                    .isEqualTo(new Rekeying.Result(VaultMode.SGX, true, true, Trees.FILES, List.of()));

            copyMissing(story.vault, elsewhere);
            assertRefused(NO_ACCESS, () -> held.files().remove("/link", false));
        }
        assertThat(Story.filesIn(story.vault.resolve("d")))
                .hasSameSizeAs(before)
                .doesNotContainAnyElementsOf(before);
        assertThat(story.keyring("password-")).hasSize(1);
        assertThat(story.vault.resolve("next-keys")).doesNotExist();
        assertRefused(WRONG_PASSWORD, () -> story.ada.openAsOwner(Intent.READ));
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().addToGroup("finance", addresses("cy"));
        for (Story.Person member : List.of(story.ben, cy)) {
            try (OpenVault open = member.open(Intent.WRITE)) {
                assertThat(describe(open)).isEqualTo(tree);
            }
        }
    }

    @Test
    void interruptedRekeyStopsWritersAndGoesOnWhereItStopped() throws IOException {
        assertThatIOException()
                .isThrownBy(() -> rekey(story.ada, story.vault, RekeyingTest::next, progress -> {
                    if (progress.files() == 3) {
                        Thread.currentThread().interrupt();
                    }
                }));
        assertThat(Thread.interrupted()).isTrue();
        List<Path> stored = Story.filesIn(story.vault.resolve("d"));
        assertRefused(SYNCING, () -> story.ben.write("/meanwhile", "no")).contains("new keys");
        assertRefused(SYNCING, () -> story.unshare("finance"));
        try (OpenVault open = story.ben.open(Intent.READ)) {
            assertThat(describe(open)).isEqualTo(tree);
        }

        rekey(story.ada, story.vault, RekeyingTest::next, _ -> {});

        assertThat(Story.filesIn(story.vault.resolve("d"))).containsAnyElementsOf(stored);
        try (OpenVault open = story.ben.open(Intent.WRITE)) {
            assertThat(describe(open)).isEqualTo(tree);
        }
    }

    @Test
    void vaultThatIsBeingWrittenOnThisMachineIsRefused() throws IOException {
        try (OpenVault _ = story.ben.open(Intent.WRITE)) {
            assertThatIOException()
                    .isThrownBy(() -> rekey(story.ada, story.vault, RekeyingTest::next, _ -> {}))
                    .withMessageContaining("cloister lock");
        }
    }

    @Test
    void damagedFileUndoesItAll() throws IOException {
        List<Path> before = Story.filesIn(story.vault.resolve("d"));
        Path large = before.stream()
                .filter(file -> file.toFile().length() > 100_000)
                .findFirst()
                .orElseThrow();
        Files.write(large, Forgeries.flipped(Files.readAllBytes(large), 99_000));

        assertRefused(DAMAGED, () -> rekey(story.ada, story.vault, RekeyingTest::next, _ -> {}))
                .contains("/docs/large");

        assertThat(Story.filesIn(story.vault.resolve("d"))).isEqualTo(before);
        story.ben.write("/docs/large", "mended");
    }

    @Test
    void filesThatArriveLateGoToLostAndFound() throws IOException {
        Path offline = story.root.resolve("offline");
        copyMissing(story.vault, offline);
        story.administer().removeFromGroup("finance", addresses("ada"));
        List<Path> synced = Story.filesIn(offline);
        try (OpenVault open = story.ben.workspace.vaults().open(offline, null, null, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/docs/late"), "written offline");
            Files.createDirectory(open.fileSystem().getPath("/docs/new"));
            Files.writeString(open.fileSystem().getPath("/docs/new/inside"), "in a new folder");
            Files.writeString(open.fileSystem().getPath("/docs/deep/gone"), "in a folder that is gone");
        }
        for (Path file : synced) {
            Files.delete(file);
        }
        rekey(story.ada, story.vault, RekeyingTest::next, _ -> {});
        try (OpenVault open = story.ben.open(Intent.WRITE)) {
            open.files().remove("/docs/deep", true);
        }
        copyMissing(offline, story.vault);

        List<String> found = story.ada.workspace.rekeying().collectLateFiles(story.vault, next(), null);

        assertThat(found).hasSize(3).contains("/lost+found/docs/late", "/lost+found/docs/new/inside");
        assertThat(found)
                .extracting(story.ben::read)
                .containsExactlyInAnyOrder("written offline", "in a new folder", "in a folder that is gone");
        assertThat(story.ada.workspace.rekeying().collectLateFiles(story.vault, next(), null))
                .isEmpty();
    }

    @Test
    void formerOwnersOwnSuccessorIsIgnoredOnceTheRealOneIsSeenAndStopsOthers() throws IOException {
        Path theirs = story.root.resolve("theirs");
        copyMissing(story.vault, theirs);
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        story.administer().addToGroup("finance", addresses("cy"));
        rekey(story.ada, story.vault, RekeyingTest::next, _ -> {});
        story.ben.write("/after", "seen");
        story.person("former", TestEngines.USUAL)
                .workspace
                .rekeying()
                .rekey(
                        theirs,
                        Story.password(),
                        story.team,
                        () -> new Password("a former owner's".toCharArray()),
                        _ -> {});
        copyMissing(theirs, story.vault);

        story.ben.write("/after", "SECRET");
        assertRefused(DAMAGED, () -> cy.write("/after", "no")).contains("former owner");

        assertThat(story.ada.workspace.sharing().repair(story.vault, next(), null))
                .hasSize(1);
        assertThat(cy.read("/after")).isEqualTo("SECRET");
    }

    @ParameterizedTest
    @EnumSource
    void keysThatStorageDamagesDuringTheCopyAreNotTheOnesInstalled(VaultMode mode) throws IOException {
        Consumer<Progress> damage = progress -> {
            try {
                for (Path file : Story.filesIn(story.vault.resolve("next-keys"))) {
                    if (file.getFileName().toString().matches("(password|masterkey|vault).*")) {
                        Files.writeString(file, "damaged");
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        if (mode == VaultMode.SGX) {
            rekey(story.ada, story.vault, RekeyingTest::next, damage);
        } else {
            story.ada
                    .workspace
                    .rekeying()
                    .convert(story.vault, Story.password(), null, mode, RekeyingTest::next, damage);
        }

        Password password = mode == VaultMode.SGX ? next() : Story.password();
        try (OpenVault open = story.ada.workspace.vaults().open(story.vault, password, null, Intent.READ)) {
            assertThat(describe(open)).isEqualTo(tree);
        }
    }

    @Test
    void aLinkThatReplacesTheWaitingKeysDoesNotCostAnotherVaultItsKeyFile() throws IOException {
        Path other = Files.createDirectory(story.root.resolve("another vault"));
        Path keyFile = Files.writeString(other.resolve("masterkey.cryptomator"), "its key");
        Consumer<Progress> swap = _ -> {
            try {
                Disk.deleteTree(story.vault.resolve("next-keys"));
                Files.createSymbolicLink(story.vault.resolve("next-keys"), other);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };

        assertRefused(
                        DAMAGED,
                        () -> story.ada
                                .workspace
                                .rekeying()
                                .convert(story.vault, Story.password(), null, VaultMode.V1, RekeyingTest::next, swap))
                .contains("is a link");

        assertThat(keyFile).hasContent("its key");
    }

    @Test
    void replayedNextKeysDoNotBringBackAGroupThatWasUnshared() throws IOException {
        Path replayed = story.root.resolve("replayed");
        Path large = Story.filesIn(story.vault).stream()
                .filter(file -> file.toFile().length() > 100_000)
                .findFirst()
                .orElseThrow();
        byte[] good = Files.readAllBytes(large);
        Files.write(large, Forgeries.flipped(good, 99_000));
        assertRefused(
                DAMAGED,
                () -> rekey(story.ada, story.vault, RekeyingTest::next, _ -> {
                    try {
                        copyMissing(story.vault.resolve("next-keys"), replayed);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }));
        Files.write(large, good);
        story.unshare("finance");
        Files.move(replayed, story.vault.resolve("next-keys"));

        rekey(story.ada, story.vault, RekeyingTest::next, _ -> {});

        assertRefused(NO_ACCESS, () -> story.ben.read("/2001"));
    }

    @Test
    void formerOwnerCannotPassThePresentTreeOffAsRetired() throws IOException {
        Generations generations = new Generations(story.ada.workspace, story.vault, null);
        Unlocker.Owned owned = generations.unlocker().openPassword(Story.password());
        try (RootKey former = new RootKey.Owner(owned.vault().id(), owned.ownerKey())) {
            rekey(story.ada, story.vault, RekeyingTest::next, _ -> {});
            try (Generation present = generations.present(next())) {
                SecretBytes nameKey = present.keyring().orElseThrow().keyring().nameKey();
                for (RootKey planted : List.of(
                        new RootKey.Master(Scheme.SIV_GCM, 220, nameKey),
                        new RootKey.Owner(Id.random(), SecretBytes.random(32)))) {
                    generations.retiredFolder().write(planted.retireUnder(former, story.ada.workspace.engine()));
                }
            }
        }

        assertThat(story.ada.workspace.rekeying().collectLateFiles(story.vault, next(), null))
                .isEmpty();

        try (OpenVault open = story.ben.open(Intent.READ)) {
            assertThat(describe(open)).isEqualTo(tree);
        }
    }

    @Test
    void restoreToBeforeTheRekeyIsNotWrittenTo() throws IOException {
        Path backup = story.root.resolve("backup");
        copyMissing(story.vault, backup);
        rekey(story.ada, story.vault, RekeyingTest::next, _ -> {});
        story.ben.write("/after", "seen");
        Disk.deleteTree(story.vault);
        Files.move(backup, story.vault);

        assertRefused(SYNCING, () -> story.ben.write("/after", "no"));
    }

    @Test
    void convertingBackDropsMembersAndSharingAgainLetsThemIn() throws IOException {
        story.ada
                .workspace
                .rekeying()
                .convert(story.vault, Story.password(), null, VaultMode.V1, RekeyingTest::next, _ -> {});

        assertRefused(NO_ACCESS, () -> story.ben.read("/docs/large")).contains("converted it to v1");
        assertThat(story.ada.workspace.vaults().info(story.vault).mode()).isEqualTo(VaultMode.V1);
        assertThat(Trees.describeInStockCryptoFs(story.vault, "the vault's password"))
                .isEqualTo(tree);

        story.ada
                .workspace
                .sharing()
                .share(story.vault, Story.password(), null, "finance", RekeyingTest::next, _ -> {});
        try (OpenVault open = story.ben.open(Intent.WRITE)) {
            assertThat(describe(open)).isEqualTo(tree);
        }
    }

    private static Rekeying.Result rekey(
            Story.Person owner, Path vault, Password.Source next, Consumer<Progress> listener) throws IOException {
        return owner.workspace.rekeying().rekey(vault, Story.password(), null, next, listener);
    }

    private static Password next() {
        return new Password("the next password".toCharArray());
    }
}
