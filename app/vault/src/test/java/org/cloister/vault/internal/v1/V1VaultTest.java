package org.cloister.vault.internal.v1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.flip;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Map;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.fs.VaultFileSystems;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.AesKeyWrap;
import org.cryptomator.cryptolib.common.DestroyableSecretKey;
import org.cryptomator.cryptolib.common.MasterkeyFile;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.cryptomator.cryptolib.common.Scrypt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class V1VaultTest {
    private static final char[] PASSWORD = "caf\u00e9 \"[x]\"".toCharArray();

    @TempDir
    Path tmp;

    private Path dir;

    @BeforeEach
    void place() {
        dir = tmp.resolve("vault");
    }

    @ParameterizedTest
    @EnumSource
    void stockCryptomatorUnlocksWhatWeCreate(Scheme cipher) throws IOException {
        assertThat(V1Vault.isVault(dir)).isFalse();
        V1Vault.create(dir, PASSWORD, cipher);

        assertThat(V1Vault.isVault(dir)).isTrue();
        assertThat(V1Vault.describe(dir)).isEqualTo(new V1Vault.Description(8, cipher.name()));
        assertThat(Disk.children(dir)).map(Disk::nameOf).containsExactly("d", KeyFile.NAME, ConfigFile.NAME);
        MasterkeyFileAccess keyFiles = new MasterkeyFileAccess(new byte[0], new SecureRandom());
        var properties = CryptoFileSystemProperties.cryptoFileSystemProperties()
                .withKeyLoader(id -> keyFiles.load(dir.resolve(id.getSchemeSpecificPart()), new String(PASSWORD)));
        try (FileSystem stock = CryptoFileSystemProvider.newFileSystem(dir, properties.build())) {
            Files.writeString(stock.getPath("/f"), "x");
        }
        try (V1Vault.Unlocked unlocked = V1Vault.unlock(dir, "cafe\u0301 \"[x]\"".toCharArray());
                VaultFileSystem fs = VaultFileSystems.openV1(dir, unlocked.key(), null)) {
            assertThat(unlocked.cipher()).isEqualTo(cipher);
            assertThat(unlocked.shorteningThreshold()).isEqualTo(220);
            assertThat(unlocked.warnings()).isEmpty();
            assertThat(Files.readString(fs.getPath("/f"))).isEqualTo("x");
        }
    }

    @Test
    void creatingOverwritesNothing() throws IOException {
        Files.createFile(Files.createDirectory(dir).resolve(".stfolder"));
        V1Vault.create(dir, PASSWORD, Scheme.SIV_GCM);
        Map<String, String> before = snapshot(dir);

        assertRefused(Reason.INVALID_INPUT, () -> V1Vault.create(dir, PASSWORD, Scheme.SIV_GCM))
                .contains("not an empty folder");
        assertThat(snapshot(dir)).isEqualTo(before);
    }

    @Test
    void changingThePasswordLeavesNoCopyUnderTheOldOneAndRaisesWeakCosts() throws IOException {
        quickVault();
        assertThat(V1Vault.unlock(dir, PASSWORD).warnings())
                .singleElement()
                .asString()
                .contains("weak");
        Files.copy(dir.resolve(KeyFile.NAME), dir.resolve("masterkey.cryptomator.DF64E936.bkup"));
        Files.copy(dir.resolve(KeyFile.NAME), dir.resolve("masterkey (1).cryptomator"));
        Files.copy(dir.resolve(KeyFile.NAME), dir.resolve("masterkey_conflict-20260102-101112.cryptomator"));
        assertRefused(Reason.WRONG_PASSWORD, () -> V1Vault.changePassword(dir, "no".toCharArray(), PASSWORD))
                .contains("password");
        assertThat(Disk.children(dir)).hasSize(5);

        V1Vault.changePassword(dir, PASSWORD, "new".toCharArray());

        assertThat(Disk.children(dir)).map(Disk::nameOf).containsExactly(KeyFile.NAME, ConfigFile.NAME);
        assertThat(V1Vault.unlock(dir, "new".toCharArray()).warnings()).isEmpty();
        assertRefused(Reason.WRONG_PASSWORD, () -> V1Vault.unlock(dir, PASSWORD))
                .contains("password");
    }

    @Test
    void aSecondVaultInTheFolderIsNoticedAndKeepsItsKey() throws IOException {
        quickVault();
        Path otherKey = Files.move(dir.resolve(KeyFile.NAME), dir.resolve("masterkey (1).cryptomator"));
        Files.move(dir.resolve(ConfigFile.NAME), dir.resolve("vault (1).cryptomator"));
        quickVault();

        assertThat(V1Vault.unlock(dir, PASSWORD).warnings()).anyMatch(warning -> warning.contains("second vault"));
        V1Vault.changePassword(dir, PASSWORD, "new".toCharArray());
        assertThat(otherKey).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {KeyFile.NAME, ConfigFile.NAME})
    void noAlteredByteGivesAnotherKeyOrAnUnexplainedFailure(String name) throws IOException {
        Masterkey key = quickVault();
        Path file = dir.resolve(name);
        long length = Files.size(file);
        int refused = 0;
        for (int i = 0; i < length; i++) {
            flip(file, i);
            try (V1Vault.Unlocked unlocked = V1Vault.unlock(dir, PASSWORD)) {
                assertThat(unlocked.key()).isEqualTo(key);
                assertThat(unlocked.cipher()).isEqualTo(Scheme.SIV_GCM);
                assertThat(unlocked.shorteningThreshold()).isEqualTo(220);
            } catch (CloisterException e) {
                refused++;
            }
            flip(file, i);
        }
        assertThat(refused).isGreaterThan((int) length / 2);

        Files.writeString(file, "");
        assertRefused(Reason.DAMAGED, () -> V1Vault.unlock(dir, PASSWORD)).contains(name + " is damaged");
        Files.delete(file);
        assertThat(V1Vault.isVault(dir)).isTrue();
        assertRefused(Reason.SYNCING, () -> V1Vault.unlock(dir, PASSWORD)).contains(name + " is missing");
    }

    @Test
    void aDamagedHalfIsNotCalledAWrongPassword() throws IOException {
        quickVault();
        editKeyFile(file -> file.macMasterKey[3] ^= 1);

        assertRefused(Reason.DAMAGED, () -> V1Vault.unlock(dir, PASSWORD)).contains("only half");
    }

    @ParameterizedTest
    @CsvSource({"524288, 8", "1073741824, 2147483647", "16, 100000", "15, 8", "0, 8", "-2147483648, 8", "16, 0"})
    void costsAreBounded(int cost, int blockSize) throws IOException {
        quickVault();
        editKeyFile(file -> {
            file.scryptCostParam = cost;
            file.scryptBlockSize = blockSize;
        });

        assertRefused(Reason.DAMAGED, () -> V1Vault.unlock(dir, PASSWORD)).contains("scrypt costs");
    }

    @Test
    void theConfigDoesNotChooseTheKeyFile() throws IOException {
        writeConfig(quickVault(), "masterkeyfile:../elsewhere", 8, "SIV_GCM");
        Files.move(dir.resolve(KeyFile.NAME), tmp.resolve("elsewhere"));

        assertRefused(Reason.SYNCING, () -> V1Vault.unlock(dir, PASSWORD)).contains(KeyFile.NAME);
    }

    @ParameterizedTest
    @CsvSource({
        "masterkeyfile:masterkey.cryptomator, 9, SIV_GCM, format 9",
        "masterkeyfile:masterkey.cryptomator, 8, NEW_CIPHER, cipher",
        "hub+https://hub.invalid/api/vaults/1, 8, SIV_GCM, Hub"
    })
    void whatWeCannotOpenIsRefusedByName(String keyId, int format, String cipher, String phrase) throws IOException {
        writeConfig(quickVault(), keyId, format, cipher);
        Files.delete(dir.resolve(KeyFile.NAME));

        assertThat(V1Vault.describe(dir).format()).isEqualTo(format);
        assertRefused(Reason.UNSUPPORTED, () -> V1Vault.unlock(dir, PASSWORD)).contains(phrase);
    }

    @Test
    void formatSevenIsDescribedButNotBelievedWithoutItsMac() throws IOException {
        quickVault();
        Files.delete(dir.resolve(ConfigFile.NAME));
        editKeyFile(file -> file.version = 7);

        assertThat(V1Vault.describe(dir)).isEqualTo(new V1Vault.Description(7, "SIV_CTRMAC"));
        assertRefused(Reason.DAMAGED, () -> V1Vault.unlock(dir, PASSWORD)).contains("format that it names");
    }

    /** Key files with the least scrypt costs. */
    private Masterkey quickVault() throws IOException {
        Masterkey key = Masterkey.generate(new SecureRandom());
        MasterkeyFile file = new MasterkeyFile();
        file.version = 999;
        file.scryptSalt = bytes(8);
        file.scryptCostParam = 2;
        file.scryptBlockSize = 1;
        var wrappingKey =
                new DestroyableSecretKey(Scrypt.scrypt(new String(PASSWORD), file.scryptSalt, 2, 1, 32), "AES");
        file.encMasterKey = AesKeyWrap.wrap(wrappingKey, key.getEncKey());
        file.macMasterKey = AesKeyWrap.wrap(wrappingKey, key.getMacKey());
        Files.createDirectories(dir);
        writeKeyFile(file);
        writeConfig(key, "masterkeyfile:" + KeyFile.NAME, 8, "SIV_GCM");
        return key;
    }

    private void editKeyFile(Consumer<MasterkeyFile> edit) throws IOException {
        MasterkeyFile file = MasterkeyFile.read(new StringReader(Files.readString(dir.resolve(KeyFile.NAME))));
        edit.accept(file);
        writeKeyFile(file);
    }

    private void writeKeyFile(MasterkeyFile file) throws IOException {
        try (var out = Files.newBufferedWriter(dir.resolve(KeyFile.NAME))) {
            file.write(out);
        }
    }

    private void writeConfig(Masterkey key, String keyId, int format, String cipher) throws IOException {
        Files.writeString(
                dir.resolve(ConfigFile.NAME),
                JWT.create()
                        .withKeyId(keyId)
                        .withClaim("format", format)
                        .withClaim("cipherCombo", cipher)
                        .withClaim("shorteningThreshold", 220)
                        .sign(Algorithm.HMAC256(key.getEncoded())));
    }
}
