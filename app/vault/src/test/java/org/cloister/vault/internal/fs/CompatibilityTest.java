package org.cloister.vault.internal.fs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptofs.CryptoFileSystem;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptofs.VaultConfig;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.MasterkeyLoadingFailedException;
import org.cryptomator.cryptolib.common.EncryptingWritableByteChannel;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CompatibilityTest {
    private static final List<Integer> SIZES =
            List.of(0, 1, CHUNK_BYTES - 1, CHUNK_BYTES, CHUNK_BYTES + 1, Contents.BATCH_BYTES + 5);

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource
    void cryptoFsReadsWhatWeWriteAndWeReadWhatItWrites(Mode mode) throws IOException {
        Map<String, String> expected = snapshot(fill(tmp.resolve("plain")));
        try (TestVault vault = new TestVault(tmp, mode);
                CryptoFileSystem cryptoFs = vault.openInCryptoFs()) {
            fill(vault.path("ours"));
            fill(cryptoFs.getPath("/theirs"));

            assertThat(snapshot(cryptoFs.getPath("/ours"))).isEqualTo(expected);
            assertThat(snapshot(vault.path("theirs"))).isEqualTo(expected);
            assertThat(cryptoFs.getCleartextName(vault.entry("ours/1")))
                    .as("read through dirid.c9r")
                    .isEqualTo("1");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SIV_GCM", "SIV_CTRMAC"})
    void theEmptyLastChunkOfCryptoLibsStreamsIsAccepted(Mode mode) throws IOException {
        try (TestVault vault = new TestVault(tmp, mode)) {
            Path file = vault.write("f", "");
            Cryptor stock =
                    CryptorProvider.forScheme(Scheme.valueOf(mode.name())).provide(vault.key, new SecureRandom());
            try (var out = new EncryptingWritableByteChannel(FileChannel.open(vault.payload("f"), WRITE), stock)) {
                out.write(ByteBuffer.wrap(bytes(CHUNK_BYTES)));
            }
            assertThat(Files.size(vault.payload("f")))
                    .isGreaterThan(vault.fs.contents().offsetOf(1));

            assertThat(Files.readAllBytes(file)).isEqualTo(bytes(CHUNK_BYTES));
            assertThat(Files.readAllBytes(Files.write(file, bytes(1), APPEND))).hasSize(CHUNK_BYTES + 1);
        }
    }

    @ParameterizedTest
    @CsvSource({"yombar-gcm, password", "yombar-ctrmac, password", "ts-vault2, 12341234", "rust-v7, 12345678"})
    void otherProgramsVaultsComeOutAsTheirListsSay(String name, String password) throws IOException {
        Path data = Path.of(System.getProperty("cloister.data"), "vaults", name);
        assumeTrue(Files.isDirectory(data), "the outside test data is absent");
        List<String> lines = new ArrayList<>();
        try (V1Vault.Unlocked unlocked = V1Vault.unlock(data.resolve("vault"), password.toCharArray());
                VaultFileSystem fs = VaultFileSystems.openStock(
                        data.resolve("vault"), unlocked, CloisterException.noAccess("test data"))) {
            for (var entry : snapshot(fs.getPath("/")).entrySet()) {
                String path = entry.getKey();
                lines.add(
                        switch (fs.entry(fs.getPath(path)).kind()) {
                            case FOLDER -> "D\t" + path;
                            case LINK -> "L\t" + path + "\t" + fs.readLink(fs.getPath(path));
                            case FILE -> "F\t" + path + "\t" + entry.getValue() + "\t" + Files.size(fs.getPath(path));
                        });
            }
            assertThat(unlocked.warnings()).hasSize(name.startsWith("yombar") ? 1 : 0);
        }
        assertThat(lines).containsExactlyInAnyOrderElementsOf(Files.readAllLines(data.resolve("TREE.tsv")));
    }

    @Test
    void stockCryptoFsCannotOpenAnSgxVaultNorReadItWithTheNameKey() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            vault.write("f", "x");
            MasterkeyFileAccess keyFiles = new MasterkeyFileAccess(new byte[0], new SecureRandom());
            var withKeyFile = vault.stockProperties()
                    .withKeyLoader(id -> keyFiles.load(vault.dir.resolve(id.getSchemeSpecificPart()), "any"));

            assertThatThrownBy(() -> CryptoFileSystemProvider.newFileSystem(vault.dir, withKeyFile.build()))
                    .isInstanceOf(MasterkeyLoadingFailedException.class);
            try (FileSystem stock = CryptoFileSystemProvider.newFileSystem(
                    vault.dir, vault.stockProperties().build())) {
                assertThatThrownBy(() -> Files.readString(stock.getPath("/f"))).isInstanceOf(IOException.class);
            }
        }
    }

    @Test
    void anSgxVaultTakesNothingFromItsConfig() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SGX)) {
            vault.write(TestVault.LONG, "x");
            Path config = vault.dir.resolve("vault.cryptomator");
            String forged = VaultConfig.createNew()
                    .cipherCombo(Scheme.SIV_CTRMAC)
                    .shorteningThreshold(30)
                    .build()
                    .toToken("masterkeyfile:../x", vault.key.getEncoded());
            Files.writeString(config, forged);
            try (VaultFileSystem fs = vault.open(null)) {
                Files.writeString(fs.getPath("/new"), Files.readString(fs.getPath(TestVault.LONG)));
            }
            assertThat(SgxLayout.isClaimed(vault.dir)).isFalse();
            Files.delete(config);
            try (VaultFileSystem fs = vault.open(null)) {
                assertThat(Files.readString(fs.getPath("/new"))).isEqualTo("x");
            }
            assertThat(vault.entry("new").toString()).endsWith(".c9r");
        }
    }

    @Test
    void aConvertedVaultReadsLegacyFilesAndSealsThemAnewOnWrite() throws IOException {
        try (TestVault vault = new TestVault(tmp, Mode.SIV_GCM)) {
            Map<String, String> expected = snapshot(fill(vault.path("a")));
            vault.openInCryptoFs().close();
            for (String name : List.of(
                    "masterkey.cryptomator",
                    "masterkey.cryptomator.0A.bkup",
                    "masterkey (1).cryptomator",
                    "notes.txt")) {
                Files.createFile(vault.dir.resolve(name));
            }
            SgxLayout.claim(vault.dir, vault.key.getEncoded(), 220);
            Map<String, String> claimed = snapshot(vault.dir);
            SgxLayout.claim(vault.dir, vault.key.getEncoded(), 220);

            assertThat(snapshot(vault.dir)).isEqualTo(claimed);
            assertThat(Disk.children(vault.dir))
                    .map(Disk::nameOf)
                    .containsExactly("d", "notes.txt", "vault.cryptomator");
            assertThat(SgxLayout.isClaimed(vault.dir)).isTrue();
            assertThat(V1Vault.isVault(vault.dir)).isFalse();

            assertRefused(Reason.NO_ACCESS, () -> vault.write("a/1", "still unlocked as v1"))
                    .contains("converted");

            vault.epochs.allowLegacyFiles(true);
            try (VaultFileSystem fs = VaultFileSystems.openSgx(vault.dir, vault.cryptor(vault.epochs), 220, null)) {
                assertThat(snapshot(fs.getPath("/a"))).isEqualTo(expected);
                Path changed = Files.write(fs.getPath("/a/32769"), bytes(1), APPEND);
                vault.epochs.allowLegacyFiles(false);

                assertThat(Files.readAllBytes(changed)).hasSize(32_770).startsWith(bytes(32_769));
                assertRefused(Reason.DAMAGED, () -> vault.read("a/32769")).contains("header");
                assertRefused(Reason.DAMAGED, () -> Files.readAllBytes(fs.getPath("/a/1")))
                        .contains("header");
            }
        }
    }

    private static Path fill(Path root) throws IOException {
        Path deep = Files.createDirectories(root.resolve("d" + TestVault.LONG).resolve("caf\u00e9"));
        for (int size : SIZES) {
            Files.write(root.resolve(String.valueOf(size)), bytes(size));
        }
        Files.write(deep.resolve(TestVault.LONG), bytes(7));
        Files.createSymbolicLink(root.resolve("link"), root.getFileSystem().getPath("1"));
        Files.createSymbolicLink(
                root.resolve("l" + TestVault.LONG), root.getFileSystem().getPath("../nowhere"));
        return root;
    }
}
