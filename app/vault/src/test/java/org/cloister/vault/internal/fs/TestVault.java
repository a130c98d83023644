package org.cloister.vault.internal.fs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.cryptor.CryptoFsPlug;
import org.cloister.crypto.internal.cryptor.Epochs;
import org.cloister.crypto.internal.cryptor.MemoryEpochs;
import org.cloister.crypto.internal.cryptor.SgxCryptor;
import org.cloister.crypto.internal.jvm.JvmEngine;
import org.cloister.vault.internal.v1.ConfigFile;
import org.cloister.vault.internal.v1.NewVault;
import org.cryptomator.cryptofs.CryptoFileSystem;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.Masterkey;

/** A real vault in any mode, with its keys at hand. */
public final class TestVault implements Closeable {
    public static final String LONG = "long-".repeat(40) + ".txt";

    public enum Mode {
        SGX,
        SIV_GCM,
        SIV_CTRMAC
    }

    public final Path dir;
    public final VaultFileSystem fs;
    final Engine engine = new JvmEngine();
    final MemoryEpochs epochs = new MemoryEpochs(engine);
    final Masterkey key = Masterkey.generate(new SecureRandom());
    private final Mode mode;

    public TestVault(Path parent, Mode mode) throws IOException {
        this.dir = Files.createDirectories(parent.resolve("vault"));
        this.mode = mode;
        if (mode == Mode.SGX) {
            NewVault.create(dir, () -> SgxLayout.initialize(dir, cryptor(epochs), 220));
        } else {
            NewVault.create(
                    dir,
                    () -> ConfigFile.initialize(
                            dir,
                            stockProperties().withCipherCombo(Scheme.valueOf(mode.name())),
                            "masterkeyfile:masterkey.cryptomator"));
        }
        this.fs = open(null);
    }

    /** A second file system on the same storage, as another process would have. */
    public VaultFileSystem open(CloisterException readOnlyBecause) throws IOException {
        return mode == Mode.SGX
                ? VaultFileSystems.openSgx(dir, cryptor(epochs), 220, readOnlyBecause)
                : VaultFileSystems.openV1(dir, key, readOnlyBecause);
    }

    /** Unmodified CryptoFS, with our Cryptor inside it for an sgx vault. */
    CryptoFileSystem openInCryptoFs() throws IOException {
        return mode == Mode.SGX
                ? CryptoFsPlug.call(
                        cryptor(epochs), properties -> CryptoFileSystemProvider.newFileSystem(dir, properties.build()))
                : CryptoFileSystemProvider.newFileSystem(dir, stockProperties().build());
    }

    CryptoFileSystemProperties.Builder stockProperties() {
        return CryptoFileSystemProperties.cryptoFileSystemProperties().withKeyLoader(id -> key.copy());
    }

    SgxCryptor cryptor(Epochs keyring) {
        return new SgxCryptor(engine, keyring, key.getEncoded());
    }

    public Path path(String path) {
        return fs.getPath("/", path);
    }

    public Path write(String path, String text) throws IOException {
        Files.createDirectories(path(path).getParent());
        return Files.writeString(path(path), text);
    }

    public String read(String path) throws IOException {
        return Files.readString(path(path));
    }

    /** The ciphertext of a file or link, or a folder's dir.c9r. */
    public Path payload(String path) throws IOException {
        return fs.tree().get(fs.itself(path(path))).payload();
    }

    /** What stands for the path in its parent's content folder. */
    public Path entry(String path) throws IOException {
        return fs.tree().get(fs.itself(path(path))).entry();
    }

    public Path contentFolder(String path) throws IOException {
        return fs.entry(path(path)).attributes().fileKey();
    }

    /** Stores a root entry under any name at all, as whoever has the name key can. */
    public void renameInRoot(String path, String hostileName) throws IOException {
        Names names = new Names(cryptor(epochs).fileNameCryptor(), dir, 220);
        Files.move(entry(path), names.slot(names.folder("", null), hostileName).entry());
    }

    public List<String> names(String folder) throws IOException {
        return fs.list(path(folder)).stream()
                .map(entry -> entry.path().getFileName().toString())
                .toList();
    }

    @Override
    public void close() throws IOException {
        fs.close();
        engine.close();
    }
}
