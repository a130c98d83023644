package org.cloister.desktop.vaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.cloister.desktop.VaultWindowTest;
import org.cloister.vault.ListedVault;
import org.cloister.vault.WindowPlacement;
import org.cloister.vault.Workspace;
import org.cloister.vault.mount.Mounts;
import org.junit.jupiter.api.Test;

class VaultsTest extends VaultWindowTest {
    private static final String LONG_NAME =
            "Квартальные отчёты 財務報告書 تقارير مالية and a name_that goes on for far too long to fit anywhere";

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
        Path folder = listedVault("Damaged");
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
        Path folder = listedVault("Papers");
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
        click("Convert");
        see("will no longer open it");
        shoot("convert");
        click("Yes, go on");
        assertThat(see("CRK1")).isNotEqualTo(first);
        click("Done");
        see("Locked · sgx");
        shoot("settings-end");
        inside(
                folder,
                "the fourth password",
                root -> assertThat(Files.readString(root.resolve("note"))).isEqualTo("kept"));
    }

    @Test
    void anIdleVaultLocksAndItsNamesLeaveTheScreen() throws Exception {
        Path folder = listedVault("Idle");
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
        click("Settings");
        click("Show its files");
        click("As a drive");
        await(
                "the setting",
                () -> shell().workspace()
                        .vaultList()
                        .find(folder)
                        .filter(vault -> vault.outlet() == ListedVault.Outlet.DRIVE));
        click("Overview");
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
            await("the window to close", () -> Optional.of(shell().stage()).filter(stage -> !stage.isShowing()));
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
}
