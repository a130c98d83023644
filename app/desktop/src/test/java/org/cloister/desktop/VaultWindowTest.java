package org.cloister.desktop;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults;
import org.cloister.vault.internal.usecase.Workspace;

/** A window that starts with one vault in its list. */
public abstract class VaultWindowTest extends WindowTest {
    protected static final String OWNER = "owner";
    protected static final String LONG_NAME =
            "Квартальные отчёты 財務報告書 تقارير مالية and a name_that goes on for far too long to fit anywhere";
    protected static final String PASSWORD = "marble tundra oyster kiln";

    /** Makes a v1 vault in the owner's list. It unlocks into the window alone. */
    protected Path listedVault(String name) throws IOException {
        Path folder = scratch.resolve(OWNER).resolve("Dropbox").resolve(name);
        try (Workspace workspace = workspaceOf(OWNER)) {
            workspace.vaults().create(folder, VaultMode.V1, VaultCipher.SIV_GCM, () -> password(PASSWORD));
            workspace.vaultList().add(folder);
            workspace.vaultList().change(folder, vault -> vault.withOutlet(ListedVault.Outlet.WINDOW));
        }
        return folder;
    }

    protected interface Use {
        void of(Path root) throws IOException;
    }

    /** Works on a vault's cleartext behind the window's back. */
    protected void inside(Path folder, String password, Use use) throws IOException {
        try (Workspace workspace = workspaceOf(OWNER);
                OpenVault vault = workspace.vaults().open(folder, password(password), null, Vaults.Intent.WRITE)) {
            use.of(vault.fileSystem().getPath("/"));
        }
    }

    protected void unlock(String password) {
        click("Unlock…");
        fill("Password", password);
        click("Unlock");
    }

    protected void choose(String label, String password) {
        fill(label, password);
        fill("Once more", password);
    }
}
