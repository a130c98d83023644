package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.CloisterException.Reason.WRONG_PASSWORD;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharingTest {
    @AutoClose
    private Story story;

    @BeforeEach
    void share(@TempDir Path root) throws IOException {
        story = new Story(root);
        story.ada.write("/plan", "first");
    }

    @Test
    void membersReadAndWriteUntilRemovedAndNewOnesReadEverything() throws IOException {
        assertThat(story.ben.read("/plan")).isEqualTo("first");
        story.ben.write("/reply", "second");
        assertThat(story.ben.told)
                .singleElement()
                .asString()
                .startsWith("ada@example.org shared this vault with finance");
        assertRefused(NO_ACCESS, () -> story.admin.read("/plan"));

        story.administer().removeFromGroup("finance", addresses("ben"));
        story.ada.write("/later", "third");
        assertRefused(NO_ACCESS, () -> story.ben.read("/later")).startsWith("You were removed from finance on ");

        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        assertRefused(NO_ACCESS, () -> cy.read("/plan")).contains("cy@example.org is not a member of finance");
        story.administer().addToGroup("finance", addresses("cy"));
        assertThat(List.of(cy.read("/plan"), cy.read("/reply"), cy.read("/later")))
                .containsExactly("first", "second", "third");
    }

    @Test
    void unsharingEndsAccessEvenWhileTheTeamIsOutOfReach() throws IOException {
        Path away = Files.move(story.team, story.root.resolve("away"));
        story.unshare("Finance");
        Files.move(away, story.team);

        assertRefused(NO_ACCESS, () -> story.ben.read("/plan")).contains("not shared");
        assertRefused(INVALID_INPUT, () -> story.unshare("finance"));
        assertThat(story.ada.workspace.vaults().info(story.vault).shares()).isEmpty();
    }

    @Test
    void teamOutOfReachLeavesTheVaultReadOnlyUntilItIsFound() throws IOException {
        story.ben.read("/plan");
        Path moved = Files.move(story.team, story.root.resolve("moved"));

        assertThat(story.ben.read("/plan")).isEqualTo("first");
        assertThat(story.ben.told.getLast()).contains("read-only", "--team DIR");
        assertRefused(SYNCING, () -> story.ben.write("/reply", "no"));
        assertRefused(SYNCING, () -> story.ada.openAsOwner(Intent.WRITE));

        story.ben.workspace.vaults().open(story.vault, null, moved, Intent.READ).close();
        story.ben.write("/reply", "yes");
    }

    @Test
    void ownerOnANewMachineWritesOnceToldWhereTheTeamIs() throws IOException {
        Story.Person laptop = story.person("laptop", EngineKind.JVM);
        assertRefused(SYNCING, () -> laptop.openAsOwner(Intent.WRITE)).contains("--team DIR");

        try (OpenVault open = laptop.workspace.vaults().open(story.vault, Story.password(), story.team, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/note"), "from the laptop");
        }

        assertThat(story.ben.read("/note")).isEqualTo("from the laptop");
    }

    @Test
    void sharingConvertsAV1VaultWhichThenCannotBeSwappedBack() throws IOException {
        Path vault = story.vault;
        Password old = new Password("an old password".toCharArray());
        Disk.deleteTree(vault);
        story.ada
                .workspace
                .vaults()
                .create(vault, null, VaultCipher.SIV_GCM, () -> new Password("an old password".toCharArray()));
        try (OpenVault open = story.ada.workspace.vaults().open(vault, old, null, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/old"), "from before");
        }
        byte[] config = Files.readAllBytes(vault.resolve("vault.cryptomator"));
        byte[] keyFile = Files.readAllBytes(vault.resolve("masterkey.cryptomator"));
        Sharing sharing = story.ada.workspace.sharing();

        story.ada.agrees = false;
        assertRefused(INVALID_INPUT, () -> sharing.share(vault, old, null, "finance", Story::password, _ -> {}));
        story.ada.agrees = true;
        assertRefused(
                INVALID_INPUT,
                () -> sharing.share(
                        vault, old, null, "finance", () -> new Password("an old password".toCharArray()), _ -> {}));
        assertThat(vault.resolve("keyring")).doesNotExist();
        assertThat(sharing.share(vault, old, null, "finance", Story::password, _ -> {})
                        .converted())
                .isTrue();

        assertThat(story.ben.read("/old")).isEqualTo("from before");
        assertThat(Disk.children(vault)).extracting(Disk::nameOf).containsExactly("d", "keyring", "vault.cryptomator");
        assertRefused(WRONG_PASSWORD, () -> story.ada.workspace.vaults().open(vault, old, null, Intent.READ));

        Disk.deleteTree(vault.resolve("keyring"));
        Files.write(vault.resolve("vault.cryptomator"), config);
        Files.write(vault.resolve("masterkey.cryptomator"), keyFile);
        assertRefused(DAMAGED, () -> story.ada.workspace.vaults().open(vault, old, null, Intent.WRITE));
    }

    @Test
    void anotherVaultInAPinnedPlaceIsRefusedUntilThePinIsForgotten() throws IOException {
        story.ben.read("/plan");
        Disk.deleteTree(story.vault);
        story.ada.workspace.vaults().create(story.vault, VaultMode.SGX, VaultCipher.SIV_GCM, Story::password);
        story.share("finance");

        assertRefused(DAMAGED, () -> story.ben.write("/secret", "no")).contains("cloister forget");
        assertThat(story.ben.workspace.vaults().forget(story.vault)).isTrue();
        story.ben.write("/secret", "yes");
    }

    @Test
    void vaultSharedByALeaverOpensOnlyOnConfirmation() throws IOException {
        story.administer().remove(addresses("ada"));

        story.ben.agrees = false;
        assertRefused(INVALID_INPUT, () -> story.ben.read("/plan"));
        assertThat(story.ben.told.getLast()).contains("ada@example.org", "not enrolled now");
        story.ben.agrees = true;
        assertThat(story.ben.read("/plan")).isEqualTo("first");
    }

    @Test
    void oldPasswordStaysOutEvenIfSyncBringsItsFileBack() throws IOException {
        Path file = story.keyring("password-").getFirst();
        byte[] old = Files.readAllBytes(file);
        Vaults vaults = story.ada.workspace.vaults();

        vaults.changePassword(
                story.vault, Story.password(), () -> new Password("cre\u0300me bru\u0302le\u0301e".toCharArray()));
        assertThat(file).doesNotExist();
        Files.write(file, old);

        assertRefused(WRONG_PASSWORD, () -> story.ada.openAsOwner(Intent.READ));
        vaults.open(story.vault, new Password("cr\u00e8me br\u00fbl\u00e9e".toCharArray()), null, Intent.READ)
                .close();
    }

    @Test
    void wrongProfilePasswordIsToldFromAVaults() {
        Story.Person again = story.person("ben", TestEngines.USUAL);
        again.profilePassword = "something else";

        assertRefused(WRONG_PASSWORD, () -> again.read("/plan")).contains("password of the profile");
    }

    @Test
    void unprotectedTeamNeedsConsentAndSaysSo() throws IOException {
        TeamStatus status = story.ben.workspace.teams().select(null).status();
        Teams teams = story.person("cy", TestEngines.USUAL).workspace.teams();

        assertThat(status.isProtected()).isFalse();
        assertThat(status.protection()).contains("unprotected", TestEngines.USUAL.toString());
        assertRefused(UNSUPPORTED, () -> teams.join(story.team, addresses("cy").getFirst(), status.code(), false))
                .contains("--allow-unprotected");
        assertRefused(UNSUPPORTED, () -> teams.create(story.root.resolve("other"), "Other", null, false))
                .contains("--allow-unprotected");
        assertRefused(NO_ACCESS, () -> story.ben.workspace.teams().select(null).administer());
    }
}
