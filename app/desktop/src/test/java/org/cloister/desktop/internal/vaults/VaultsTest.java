package org.cloister.desktop.internal.vaults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.cloister.desktop.VaultWindowTest;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.WindowPlacement;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.junit.jupiter.api.Test;

class VaultsTest extends VaultWindowTest {

    @Test
    void aFirstVaultIsCreatedUnlockedLockedAndRemembered() throws Exception {
        Path dropbox = Files.createDirectories(scratch.resolve("owner/Dropbox"));
        Files.createDirectories(scratch.resolve("owner/Nextcloud"));
        openWindow(OWNER);
        see("Sync folders on this computer: Dropbox, Nextcloud");
        shoot("welcome");
        click("Create a vault");
        see(dropbox.toString());
        fill("Name", "../Taxes");
        choose("Password", PASSWORD);
        click("Create");
        see("cannot hold a slash");
        fill("Name", "Taxes");
        see("Strong");
        shoot("create");
        push(KeyCode.ENTER);
        String key = see("CRK1");
        shoot("recovery-key");
        click("Copy");
        assertThat(clipboard()).isEqualTo(key.replace(' ', '-'));
        click("Done");
        see("so this is a v1 vault");
        see("Locked · v1");
        shoot("locked");

        unlock("not the password");
        see("That does not unlock it");
        shoot("wrong-password");
        click("Forgot password?");
        fill("Recovery key", key);
        choose("New password", "a better one to recall");
        shoot("recover");
        click("Reset password");
        see("now opens with the new password");
        unlock("a better one to recall");
        see("This vault is unlocked");
        shoot("unlocked");
        click("Add");
        see("Join a team");
        push(KeyCode.ESCAPE);
        seeNo("Join a team");
        assertThat(Mounts.isInUse(dropbox.resolve("Taxes"))).isTrue();
        push(KeyCode.SHORTCUT, KeyCode.L);
        see("This vault is locked");
        assertThat(Mounts.isInUse(dropbox.resolve("Taxes"))).isFalse();

        openWindow(OWNER);
        see("Locked · v1");
        assertThat(profileOf(OWNER).resolve("key.rec")).as("a profile password").doesNotExist();
    }

    @Test
    void aVaultWhoseFolderIsGoneIsLocatedOrRemoved() throws Exception {
        Path folder = listedVault(LONG_NAME);
        openWindow(OWNER);
        see("Locked · v1");
        Path moved = Files.move(folder, folder.resolveSibling("Moved"));
        see("folder is gone");
        shoot("gone");
        click("Locate…");
        fill("The vault’s folder", scratch.toString());
        click("Use this folder");
        assertThat(see("is not a vault")).contains("use “Create a vault”");
        shoot("locate");
        fill("The vault’s folder", "~/Dropbox/Moved");
        click("Use this folder");
        see("This vault is locked");
        seeNo(LONG_NAME);

        click("Settings");
        click("Remove from the list…");
        shoot("remove");
        click("Remove");
        click("Open a vault");
        fill("The vault’s folder", moved.toString());
        shoot("open");
        click("Open");
        see("Locked · v1");
    }

    @Test
    void damageIsToldInTheBrowserByACheckAndOnThePage() throws Exception {
        Path folder = listedVault(LONG_NAME);
        inside(folder, PASSWORD, root -> Files.write(root.resolve("report.pdf"), new byte[5000]));
        try (Stream<Path> stored = Files.walk(folder.resolve("d"))) {
            Path ciphertext = stored.filter(
                            file -> Files.isRegularFile(file) && file.toFile().length() > 5000)
                    .findAny()
                    .orElseThrow();
            Files.write(ciphertext, new byte[20], StandardOpenOption.WRITE);
        }
        openWindow(OWNER);
        unlock(PASSWORD);
        click("Show files");
        see("One item cannot be read");
        shoot("browser-damaged");
        click("Settings");
        click("Check and repair…");
        fill("Password", PASSWORD);
        shoot("check");
        click("Check");
        see("Part of the vault is damaged");
        see("report.pdf");
        shoot("check-result");
        click("Repair");
        click("Done");

        click("Overview");
        click("Lock");
        see("This vault is locked");

        seeNo("report.pdf");

        Files.writeString(folder.resolve("vault.cryptomator"), "not a token");
        see("This vault cannot be read");
        shoot("damaged");
    }

    @Test
    void thePasswordTheKeysAndTheModeAreChanged() throws Exception {
        Path folder = listedVault(LONG_NAME);
        inside(folder, PASSWORD, root -> Files.writeString(root.resolve("note"), "kept"));
        openWindow(OWNER);
        click("Settings");
        see("Convert to sgx…");
        shoot("settings");
        click("Change password…");
        fill("Present password", PASSWORD);
        choose("New password", "the second password");
        shoot("change-password");
        push(KeyCode.ENTER);
        see("now opens with the new password");

        click("Overview");
        unlock("the second password");
        see("This vault is unlocked");
        click("Settings");
        click("Replace keys…");
        see("cannot be done while");
        shoot("lock-first");
        click("Lock and go on");
        fill("Present password", "the second password");
        choose("New password", "the third password");
        shoot("rekey");
        click("Replace keys");
        String first = see("CRK1");
        click("Done");

        click("Convert to sgx…");
        fill("Present password", "the third password");
        choose("New password", "the fourth password");
        see("will no longer open it");
        shoot("convert");
        click("Convert");
        assertThat(see("CRK1")).isNotEqualTo(first);
        click("Done");
        see("Locked · sgx");
        shoot("settings-end");

        click("Convert to v1…");
        see("every group loses its access");
        fill("Present password", "the fourth password");
        shoot("convert-v1");
        click("Convert");
        see("CRK1");
        shoot("recovery-key-long");
        click("Done");
        see("Locked · v1");
        inside(
                folder,
                "the fourth password",
                root -> assertThat(Files.readString(root.resolve("note"))).isEqualTo("kept"));
    }

    @Test
    void aVaultOfFormat7IsUpgraded() throws Exception {
        Path folder = scratch.resolve("Old");
        try (Workspace workspace = workspaceOf(OWNER)) {
            workspace.vaults().create(folder, VaultMode.V1, VaultCipher.SIV_CTRMAC, () -> password(PASSWORD));
            inside(folder, PASSWORD, root -> Files.writeString(root.resolve("note"), "kept"));
            MasterkeyFileAccess access = new MasterkeyFileAccess(new byte[0], new SecureRandom());
            Path keyFile = folder.resolve("masterkey.cryptomator");
            try (Masterkey key = access.load(keyFile, PASSWORD)) {
                access.persist(key, keyFile, PASSWORD, 7);
            }
            Files.delete(folder.resolve("vault.cryptomator"));
            workspace.vaultList().add(folder);
        }
        openWindow(OWNER);
        click("Settings");
        click("Upgrade…");
        fill("Present password", PASSWORD);
        shoot("upgrade");
        click("Upgrade");
        see("is upgraded");
        seeNo("Old format");
        inside(
                folder,
                PASSWORD,
                root -> assertThat(Files.readString(root.resolve("note"))).isEqualTo("kept"));
    }

    @Test
    void aWebDavAddressIsLentToTheClipboardUntilQuitting() throws Exception {
        Path folder = listedVault("Served");
        inside(folder, PASSWORD, root -> Files.writeString(root.resolve("note"), "kept"));
        openWindow(OWNER);
        showFiles(folder, "Over WebDAV", ListedVault.Outlet.WEBDAV);
        unlock(PASSWORD);
        click("Copy address");
        shoot("webdav");
        URI address = URI.create(clipboard());
        HttpRequest get = HttpRequest.newBuilder(address.resolve("note"))
                .header(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(address.getUserInfo().getBytes(UTF_8)))
                .build();
        try (HttpClient client = HttpClient.newHttpClient()) {
            assertThat(client.send(get, BodyHandlers.ofString()).body()).isEqualTo("kept");
        }
        push(KeyCode.SHORTCUT, KeyCode.Q);
        awaitQuit();
        assertThat(clipboard()).isNullOrEmpty();
    }

    @Test
    void aVaultThatIsStillArrivingSaysSo() throws Exception {
        Path folder = listedVault(LONG_NAME);
        Path held = Files.move(folder.resolve("masterkey.cryptomator"), scratch.resolve("held"));
        Path config = Files.move(folder.resolve("vault.cryptomator"), scratch.resolve("config"));
        openWindow(OWNER);
        see("This vault is still syncing");
        assertThat(see("try again").toLowerCase(Locale.ROOT)).containsOnlyOnce("try again");
        shoot("vault-syncing");
        Files.move(held, folder.resolve("masterkey.cryptomator"));
        Files.move(config, folder.resolve("vault.cryptomator"));
        see("This vault is locked");
    }

    @Test
    void anIdleVaultLocksAndItsNamesLeaveTheScreen() throws Exception {
        Path folder = listedVault(LONG_NAME);
        try (Workspace workspace = workspaceOf(OWNER)) {
            workspace.vaultList().change(folder, vault -> vault.withIdle(Duration.ofSeconds(1)));
        }
        openWindow(OWNER);
        click("Files");
        unlock(PASSWORD);
        see("has been idle");
        see("Unlock the vault to see its files");
        shoot("files-locked");
        assertThat(Mounts.isInUse(folder)).isFalse();
    }

    @Test
    void quittingAsksWhileAFileIsOpenOnTheDrive() throws Exception {
        assumeTrue(Mounts.fuseProblem().isEmpty(), "FUSE cannot be used here");
        Path folder = listedVault("Busy");
        openWindow(OWNER);
        showFiles(folder, "As a drive", ListedVault.Outlet.DRIVE);
        unlock(PASSWORD);
        see("Reveal drive");
        Process editor = new ProcessBuilder(
                        "sh",
                        "-c",
                        "exec 3>\"$0\"; echo saved >&3; echo; read -r line",
                        profileOf(OWNER).resolve("drives/Busy/draft.txt").toString())
                .start();
        try {
            assertThat(editor.getInputStream().read()).isEqualTo('\n');
            push(KeyCode.SHORTCUT, KeyCode.Q);
            assertThat(see("draft.txt")).doesNotContain("--force");
            shoot("quit");
            click("Quit anyway");
            awaitQuit();
        } finally {
            editor.destroy();
        }
        assertThat(Mounts.isInUse(folder)).isFalse();
        assertThat(WindowPlacement.of(profileOf(OWNER))).contains(new WindowPlacement(0, 0, 780, 560, false));
        inside(
                folder,
                PASSWORD,
                root -> assertThat(Files.readString(root.resolve("draft.txt"))).isEqualTo("saved\n"));
    }

    private void showFiles(Path folder, String how, ListedVault.Outlet outlet) {
        click("Settings");
        click("Show its files");
        click(how);
        await(
                "the setting",
                () -> shell().workspace().vaultList().find(folder).filter(vault -> vault.outlet() == outlet));
        click("Overview");
    }

    private void awaitQuit() {
        await("the window to close", () -> Optional.of(shell().stage()).filter(stage -> !stage.isShowing()));
    }

    private static String clipboard() {
        return onUi(() -> Clipboard.getSystemClipboard().getString());
    }
}
