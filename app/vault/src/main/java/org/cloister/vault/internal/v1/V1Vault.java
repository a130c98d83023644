package org.cloister.vault.internal.v1;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.password.Stretch;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.VaultConfig;
import org.cryptomator.cryptofs.common.Constants;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.Masterkey;

/** The key file and config of a {@code v1} vault, which is Cryptomator's format 8. Callers wipe their passwords. */
public final class V1Vault {
    private static final String KEY_SCHEME = "masterkeyfile:";

    /** Format 8 differs from it only by its config, which holds what format 7 fixed. */
    private static final int FORMAT_WITHOUT_CONFIG = 7;

    private static final int FORMAT_7_THRESHOLD = 220;

    private V1Vault() {}

    /** What a vault says of itself. Nothing vouches for it, so it is only for showing. */
    public record Description(int format, String cipher) {}

    /** A master key with the settings that it vouches for, and sentences for the user. Closing wipes the key. */
    public record Unlocked(
            Masterkey key, Scheme cipher, int shorteningThreshold, boolean isOldFormat, List<String> warnings)
            implements AutoCloseable {
        public void requireCurrentFormat() throws CloisterException {
            if (isOldFormat) {
                throw oldFormat();
            }
        }

        public static CloisterException oldFormat() {
            return CloisterException.unsupported("This vault has Cryptomator's format 7, which Cloister only reads."
                    + " Upgrade it with `cloister convert --to v1`.");
        }

        @Override
        public void close() {
            key.destroy();
        }
    }

    /** Whether the folder holds a Cryptomator vault of any format, or as much of one as has been synced. */
    public static boolean isVault(Path dir) throws IOException {
        return Stream.of(ConfigFile.NAME, KeyFile.NAME)
                        .flatMap(name -> Stream.of(name, "." + name + ".icloud"))
                        .anyMatch(name -> Files.exists(dir.resolve(name), NOFOLLOW_LINKS))
                && ConfigFile.read(dir.resolve(ConfigFile.NAME))
                        .filter(config -> config.allegedKeyId().equals(ConfigFile.SGX_KEY_ID))
                        .isEmpty();
    }

    /** Whether it alleges format 7, which is read as it is and upgraded before anything in it is changed. */
    public static boolean isOldFormat(Path dir) throws IOException {
        return oldFormat(dir).equals(Optional.of(FORMAT_WITHOUT_CONFIG));
    }

    public static Description describe(Path dir) throws IOException {
        Optional<Integer> oldFormat = oldFormat(dir);
        if (oldFormat.isPresent()) {
            return new Description(oldFormat.get(), Scheme.SIV_CTRMAC.name());
        }
        ConfigFile config = readConfig(dir);
        return new Description(
                config.allegedFormat(), config.allegedCipher().map(Scheme::name).orElse("unknown"));
    }

    /** Creates a vault in a folder that is absent, or empty but for hidden files. A failure leaves nothing behind. */
    public static void create(Path dir, char[] password, Scheme cipher) throws IOException {
        NewVault.create(dir, () -> fill(dir, password, cipher));
    }

    /** Writes nothing. */
    public static Unlocked unlock(Path dir, char[] password) throws IOException {
        return unlock(dir, password, Stretch.REAL);
    }

    public static Unlocked unlock(Path dir, char[] password, Stretch stretch) throws IOException {
        if (isOldFormat(dir)) {
            return new Unlocked(
                    KeyFile.read(dir).unlockWithFormat(password, stretch),
                    Scheme.SIV_CTRMAC,
                    FORMAT_7_THRESHOLD,
                    true,
                    List.of());
        }
        ConfigFile config = supportedConfig(dir);
        KeyFile keyFile = KeyFile.read(dir);
        try (Masterkey key = keyFile.unlock(password, stretch)) {
            VaultConfig verified = verify(dir, config, key);
            List<String> warnings = new ArrayList<>();
            if (keyFile.isWeak()) {
                warnings.add("This vault's key file has weak scrypt costs, so its password is quick to guess. "
                        + "`cloister passwd` raises them.");
            }
            if (KeyFile.holdsAnotherVault(dir, key.getEncoded())) {
                warnings.add(
                        "A second vault was created in this folder, and its key files are here as conflict copies. "
                                + "Keep them until its files have been taken out.");
            }
            return new Unlocked(
                    key.copy(),
                    verified.getCipherCombo(),
                    verified.getShorteningThreshold(),
                    false,
                    List.copyOf(warnings));
        }
    }

    /** The settings that this key vouches for. */
    public static VaultConfig verifiedConfig(Path dir, Masterkey key) throws IOException {
        return verify(dir, supportedConfig(dir), key);
    }

    /** Replaces the key file atomically, at Cryptomator's usual costs. The master key stays the same. */
    public static void changePassword(Path dir, char[] oldPassword, char[] newPassword) throws IOException {
        try (Unlocked vault = unlock(dir, oldPassword)) {
            vault.requireCurrentFormat();
            // Copies go first, so that no crash leaves the new password set and the old one still working.
            deleteSpareKeyFiles(dir, vault.key());
            KeyFile.write(dir, vault.key(), newPassword);
        }
    }

    /** Whether this key has signed the config. It reads no key file, unless there is no config. */
    public static boolean isKeyOf(Path dir, Masterkey key) throws IOException {
        if (isOldFormat(dir)) {
            throw CloisterException.unsupported("This vault has Cryptomator's format 7, with no config to check a"
                    + " recovery key against. If it was upgraded, let vault.cryptomator finish syncing.");
        }
        return supportedConfig(dir).verify(key.getEncoded()).isPresent();
    }

    /** For a key that {@link #isKeyOf} the vault. Copies go last, since the key file itself may be lost or damaged. */
    public static void resetPassword(Path dir, Masterkey key, char[] password) throws IOException {
        KeyFile.write(dir, key, password);
        deleteSpareKeyFiles(dir, key);
    }

    /** What a vault has besides its files. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record KeyFiles(byte[] config, byte[] keyFile) {
        /** The config first: with it, a format 7 vault has become format 8. */
        public void writeTo(Path dir) throws IOException {
            DurableFiles.replace(dir.resolve(ConfigFile.NAME), config);
            DurableFiles.replace(dir.resolve(KeyFile.NAME), keyFile);
        }
    }

    public static KeyFiles keyFiles(Unlocked keys, char[] password) throws IOException {
        String token = VaultConfig.createNew()
                .cipherCombo(keys.cipher())
                .shorteningThreshold(keys.shorteningThreshold())
                .build()
                .toToken(KEY_SCHEME + KeyFile.NAME, keys.key().getEncoded());
        return new KeyFiles(token.getBytes(US_ASCII), KeyFile.encode(keys.key(), password));
    }

    private static void deleteSpareKeyFiles(Path dir, Masterkey key) throws IOException {
        for (Path copy : KeyFile.spareCopies(dir, key.getEncoded())) {
            if (Disk.nameOf(copy).contains("masterkey")) {
                Disk.deleteTree(copy);
            }
        }
    }

    private static byte[] fill(Path dir, char[] password, Scheme cipher) throws IOException {
        try (Masterkey key = Masterkey.generate(new SecureRandom())) {
            KeyFile.write(dir, key, password);
            return ConfigFile.initialize(
                    dir,
                    CryptoFileSystemProperties.cryptoFileSystemProperties()
                            .withCipherCombo(cipher)
                            .withKeyLoader(keyId -> key.copy()),
                    KEY_SCHEME + KeyFile.NAME);
        }
    }

    private static ConfigFile supportedConfig(Path dir) throws IOException {
        Optional<Integer> oldFormat = oldFormat(dir);
        if (oldFormat.isPresent()) {
            throw unsupportedFormat(oldFormat.get());
        }
        ConfigFile config = readConfig(dir);
        if (config.allegedFormat() != Constants.VAULT_VERSION) {
            throw unsupportedFormat(config.allegedFormat());
        } else if (config.allegedKeyId().startsWith("hub+")) {
            throw CloisterException.unsupported("This is a Cryptomator Hub vault, whose key is on a server. "
                    + "Open it in Cryptomator and copy its files to a vault with a password.");
        } else if (!config.allegedKeyId().startsWith(KEY_SCHEME)
                || config.allegedCipher().isEmpty()) {
            throw CloisterException.unsupported(
                    "This vault uses a cipher or a kind of key that Cloister does not know. "
                            + "Open it with the program that made it.");
        }
        return config;
    }

    private static Optional<Integer> oldFormat(Path dir) throws IOException {
        return Files.exists(dir.resolve(ConfigFile.NAME), NOFOLLOW_LINKS)
                ? Optional.empty()
                : KeyFile.read(dir).allegedOldFormat();
    }

    private static ConfigFile readConfig(Path dir) throws IOException {
        Path file = dir.resolve(ConfigFile.NAME);
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            throw missing(file);
        }
        return ConfigFile.read(file)
                .filter(config -> config.allegedFormat() > 0)
                .orElseThrow(() -> damaged(file, "it is no vault config"));
    }

    private static VaultConfig verify(Path dir, ConfigFile config, Masterkey key) throws CloisterException {
        return config.verify(key.getEncoded())
                .orElseThrow(() -> damaged(dir.resolve(ConfigFile.NAME), "it is not signed with this vault's key"));
    }

    private static CloisterException unsupportedFormat(int format) {
        return CloisterException.unsupported(
                "This vault has Cryptomator's format " + format + ", and Cloister opens formats 7 and 8. "
                        + (format < Constants.VAULT_VERSION
                                ? "Open it once in Cryptomator, which upgrades it."
                                : "Look for a newer Cloister."));
    }

    static CloisterException missing(Path file) {
        return CloisterException.syncing(
                file + " is missing. Wait for the sync to finish, or restore it from a backup; "
                        + "Cryptomator keeps one beside it, ending in .bkup.");
    }

    static CloisterException damaged(Path file, String how) {
        return CloisterException.damaged(file + " is damaged: " + how
                + ". Restore it from a backup; Cryptomator keeps one beside it, ending in .bkup.");
    }
}
