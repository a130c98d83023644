package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.keyring.Keyring;
import org.cloister.vault.internal.usecase.Vaults.Intent;

/** Opens a {@link TestVault} as the use cases would, without the cost of a password. */
public final class TestOpenVaults {
    private TestOpenVaults() {}

    public static OpenVault of(TestVault vault, Intent intent) throws IOException {
        return new OpenVault(
                vault.open(intent == Intent.READ ? CloisterException.invalidInput("Read-only.") : null), null);
    }

    /** A member's vault, and its keyring, whose lock a call holds for as long as a team's folder keeps it waiting. */
    public record Shared(OpenVault vault, Keyring keyring) {}

    public static Shared asMember(Workspace workspace, Path folder) throws IOException {
        UnlockedKeyring unlocked = new Unlocker(workspace, folder, null).asMember();
        return new Shared(new OpenVault(unlocked.openFiles(null), unlocked), unlocked.keyring());
    }
}
