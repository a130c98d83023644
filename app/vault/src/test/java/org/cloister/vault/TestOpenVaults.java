package org.cloister.vault;

import java.io.IOException;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.Vaults.Intent;
import org.cloister.vault.internal.fs.TestVault;

/** Opens a {@link TestVault} as the use cases would, without the cost of a password. */
public final class TestOpenVaults {
    private TestOpenVaults() {}

    public static OpenVault of(TestVault vault, Intent intent) throws IOException {
        return new OpenVault(
                vault.open(intent == Intent.READ ? CloisterException.invalidInput("Read-only.") : null), null);
    }
}
