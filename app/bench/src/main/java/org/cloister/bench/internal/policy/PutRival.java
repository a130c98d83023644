package org.cloister.bench.internal.policy;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.files.CopyOptions;

/** Puts files into an {@code sgx} vault that is already open. Like sealing, that syncs the file and its folder. */
final class PutRival implements PayloadsPart.Rival, Closeable {
    static final String PUT = "put";

    private final Path folder;
    private final OpenVault vault;

    PutRival(Workspace workspace, Path folder) throws IOException {
        this.folder = folder;
        String secret = Id.random().toString();
        workspace.vaults().create(folder, VaultMode.SGX, VaultCipher.SIV_GCM, () -> new Password(secret.toCharArray()));
        try (Password password = new Password(secret.toCharArray())) {
            vault = workspace.vaults().open(folder, password, null, Vaults.Intent.WRITE);
        }
    }

    @Override
    public double take(Path file) throws IOException {
        double seconds = Stopwatch.seconds(() -> vault.files().put(file, "/file", CopyOptions.DEFAULT, _ -> {}));
        vault.files().remove("/file", false);
        Scratch.sync(folder);
        return seconds;
    }

    @Override
    public void close() throws IOException {
        vault.close();
    }
}
