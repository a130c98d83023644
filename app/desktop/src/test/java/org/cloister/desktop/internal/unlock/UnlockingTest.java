package org.cloister.desktop.internal.unlock;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cloister.desktop.VaultWindowTest;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UnlockingTest extends VaultWindowTest {
    @ParameterizedTest
    @EnumSource
    void aPasswordWithQuotesAndBracketsOpensInEitherNormalForm(VaultMode mode) throws Exception {
        try (Workspace workspace = workspaceOf(OWNER)) {
            create(workspace, mode, "\"cr\u00e8me\" ['{$x}']\\");
        }
        openWindow(OWNER);

        unlock("\"cre\u0300me\" ['{$x}']\\");

        see("This vault is unlocked");
    }

    @Test
    void aMembersVaultThatHasLockedTakesTheProfilesPasswordAgain() throws Exception {
        try (Workspace workspace = workspaceOf(OWNER)) {
            Address own = new Address("owner@example.org");
            workspace
                    .teams()
                    .create(scratch.resolve("team"), "Acme", own, true)
                    .administer()
                    .createGroup("finance", List.of(own));
            Path vault = create(workspace, VaultMode.SGX, PASSWORD);
            workspace.sharing().share(vault, password(PASSWORD), null, "finance", () -> password(PASSWORD), _ -> {});
        }
        openWindow(OWNER);
        click("Taxes");

        for (int time = 0; time < 2; time++) {
            click("Unlock…");
            click("Unlock as a member");
            fill("Profile password", profilePasswordOf(OWNER));
            click("Continue");
            see("This vault is unlocked");
            click("Lock");
            see("This vault is locked");
        }
    }

    private Path create(Workspace workspace, VaultMode mode, String password) throws IOException {
        Path folder = scratch.resolve("Taxes");
        workspace.vaults().create(folder, mode, VaultCipher.SIV_GCM, () -> password(password));
        workspace.vaultList().add(folder);
        workspace.vaultList().change(folder, vault -> vault.withOutlet(ListedVault.Outlet.WINDOW));
        return folder;
    }
}
