package org.cloister.desktop.internal.vaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.cloister.desktop.VaultWindowTest;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;

class RollbackTest extends VaultWindowTest {
    @Test
    void aRollbackShowsAtUnlockAndItsOwnerCanAcceptIt() throws Exception {
        Path folder = scratch.resolve(OWNER).resolve("Dropbox").resolve("Accounts");
        try (Workspace workspace = workspaceOf(OWNER)) {
            workspace.vaults().create(folder, VaultMode.SGX, VaultCipher.SIV_GCM, () -> password(PASSWORD));
            workspace.vaultList().add(folder);
            workspace.vaultList().change(folder, vault -> vault.withOutlet(ListedVault.Outlet.WINDOW));
        }
        openWindow(OWNER);
        click("Settings");
        click("Protect…");
        fill("Present password", PASSWORD);
        shoot("protect");
        click("Protect");
        see("Rollback protection is on");
        shoot("protected");

        Path root;
        try (Stream<Path> ledger = Files.walk(folder.resolve("protection"))) {
            root = ledger.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        byte[] older = Files.readAllBytes(root);
        inside(folder, PASSWORD, files -> Files.delete(Files.createFile(files.resolve("note"))));
        Files.write(root, older);
        click("Overview");
        unlock(PASSWORD);
        assertThat(see("has been rolled back")).contains("“Reset protection”, under Settings");
        shoot("rolled-back");

        click("Cancel");
        click("Settings");
        click("Reset protection…");
        fill("Present password", PASSWORD);
        shoot("reset");
        click("Accept this state");
        see("is accepted as it is now");
        click("Overview");
        unlock(PASSWORD);
        see("Unlocked");
    }
}
