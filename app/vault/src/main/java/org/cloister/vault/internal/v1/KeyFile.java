package org.cloister.vault.internal.v1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.password.Stretch;
import org.cryptomator.cryptofs.common.Constants;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.AesKeyWrap;
import org.cryptomator.cryptolib.common.DestroyableSecretKey;
import org.cryptomator.cryptolib.common.MacSupplier;
import org.cryptomator.cryptolib.common.MasterkeyFile;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.jspecify.annotations.Nullable;

/** {@code masterkey.cryptomator}, with its costs bounded. It always has this name, whatever a config says. */
public final class KeyFile {
    public static final String NAME = "masterkey.cryptomator";

    private static final int MAX_BYTES = 64 * 1024;
    private static final int WRAPPED_KEY_BYTES = 40;
    /** What a key file says once the format has moved to the config. */
    private static final int NO_FORMAT = 999;

    private static final long USUAL_MEMORY = 32L << 20;
    private static final long MAX_MEMORY = 256L << 20;
    private static final int MAX_BLOCK_SIZE = 64;
    private static final Pattern COPY = Pattern.compile("\\.?(masterkey|vault)([ .(_-].*)?\\.cryptomator.*");

    private final MasterkeyFile stored;
    private final Path path;

    private KeyFile(MasterkeyFile stored, Path path) {
        this.stored = stored;
        this.path = path;
    }

    static KeyFile read(Path dir) throws IOException {
        Path path = dir.resolve(NAME);
        if (!Files.exists(path, NOFOLLOW_LINKS)) {
            throw V1Vault.missing(path);
        }
        byte[] bytes = Disk.readSmall(path, MAX_BYTES).orElseThrow(() -> V1Vault.damaged(path, "it is no key file"));
        MasterkeyFile stored;
        try {
            stored = MasterkeyFile.read(new StringReader(new String(bytes, UTF_8)));
        } catch (IOException e) {
            throw V1Vault.damaged(path, "it is no key file");
        }
        if (stored.scryptSalt == null || !isWrappedKey(stored.encMasterKey) || !isWrappedKey(stored.macMasterKey)) {
            throw V1Vault.damaged(path, "a part of it is missing");
        }
        KeyFile file = new KeyFile(stored, path);
        if (stored.scryptCostParam < 2
                || Integer.bitCount(stored.scryptCostParam) != 1
                || stored.scryptBlockSize < 1
                || stored.scryptBlockSize > MAX_BLOCK_SIZE
                || file.memory() > MAX_MEMORY) {
            throw V1Vault.damaged(path, "its scrypt costs are impossible or need more than 256 MiB");
        }
        return file;
    }

    static void write(Path dir, Masterkey key, char[] password) throws IOException {
        DurableFiles.replace(dir.resolve(NAME), encode(key, password));
    }

    static byte[] encode(Masterkey key, char[] password) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        new MasterkeyFileAccess(new byte[0], new SecureRandom()).persist(key, json, nfc(password), NO_FORMAT);
        return json.toByteArray();
    }

    /**
     * The backups and conflict copies of the key file and the config. If a config among them is not signed with this
     * key, a second vault was made in the folder, and only backups are returned: a conflict copy may be its one key.
     */
    public static List<Path> spareCopies(Path dir, byte[] key) throws IOException {
        List<Path> copies = Disk.children(dir).stream()
                .filter(file -> COPY.matcher(Disk.nameOf(file)).matches())
                .filter(file -> !Set.of(NAME, ConfigFile.NAME).contains(Disk.nameOf(file)))
                .toList();
        return holdsAnotherVault(dir, key)
                ? copies.stream().filter(KeyFile::isBackup).toList()
                : copies;
    }

    public static boolean holdsAnotherVault(Path dir, byte[] key) throws IOException {
        for (Path file : Disk.children(dir)) {
            if (COPY.matcher(Disk.nameOf(file)).matches()
                    && !isBackup(file)
                    && !Disk.nameOf(file).equals(ConfigFile.NAME)
                    && ConfigFile.read(file)
                            .filter(config -> config.verify(key).isEmpty())
                            .isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** The format of a vault from before configs; empty for a later one. */
    Optional<Integer> allegedOldFormat() {
        return Optional.of(stored.version).filter(version -> version > 0 && version < Constants.VAULT_VERSION);
    }

    boolean isWeak() {
        return memory() < USUAL_MEMORY;
    }

    /** Unwraps the halves one by one: if only one opens, the password was right and the file is damaged. */
    Masterkey unlock(char[] password, Stretch stretch) throws CloisterException {
        byte[] derived =
                stretch.scrypt(nfc(password), stored.scryptSalt, stored.scryptCostParam, stored.scryptBlockSize);
        try (DestroyableSecretKey wrappingKey = new DestroyableSecretKey(derived, Masterkey.ENC_ALG);
                DestroyableSecretKey encKey = unwrap(wrappingKey, stored.encMasterKey, Masterkey.ENC_ALG);
                DestroyableSecretKey macKey = unwrap(wrappingKey, stored.macMasterKey, Masterkey.MAC_ALG)) {
            if (encKey == null && macKey == null) {
                throw CloisterException.wrongPassword("That is not this vault's password. Check it and try again.");
            } else if (encKey == null || macKey == null) {
                throw V1Vault.damaged(path, "the password opens only half of it");
            }
            return Masterkey.from(encKey, macKey);
        } finally {
            Arrays.fill(derived, (byte) 0);
        }
    }

    /** Where no config names the format, the key file's own word on it must be checked: it decides the cipher. */
    Masterkey unlockWithFormat(char[] password, Stretch stretch) throws CloisterException {
        Masterkey key = unlock(password, stretch);
        try (DestroyableSecretKey macKey = key.getMacKey();
                var mac = MacSupplier.HMAC_SHA256.keyed(macKey)) {
            byte[] expected = mac.get()
                    .doFinal(ByteBuffer.allocate(Integer.BYTES)
                            .putInt(stored.version)
                            .array());
            if (!MessageDigest.isEqual(expected, stored.versionMac)) {
                key.destroy();
                throw V1Vault.damaged(path, "the format that it names fails verification");
            }
            return key;
        }
    }

    private long memory() {
        return 128L * stored.scryptCostParam * stored.scryptBlockSize;
    }

    private static @Nullable DestroyableSecretKey unwrap(DestroyableSecretKey key, byte[] wrapped, String algorithm) {
        try {
            return AesKeyWrap.unwrap(key, wrapped, algorithm);
        } catch (InvalidKeyException e) {
            return null;
        }
    }

    private static boolean isWrappedKey(byte @Nullable [] bytes) {
        return bytes != null && bytes.length == WRAPPED_KEY_BYTES;
    }

    private static boolean isBackup(Path file) {
        return Disk.nameOf(file).endsWith(Constants.BACKUP_SUFFIX);
    }

    private static CharSequence nfc(char[] password) {
        CharBuffer typed = CharBuffer.wrap(password);
        return Normalizer.isNormalized(typed, Normalizer.Form.NFC)
                ? typed
                : Normalizer.normalize(typed, Normalizer.Form.NFC);
    }
}
