package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.io.BaseEncoding;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cryptomator.cryptofs.common.Constants;
import org.cryptomator.cryptolib.api.AuthenticationFailedException;
import org.cryptomator.cryptolib.api.FileNameCryptor;
import org.cryptomator.cryptolib.common.MessageDigestSupplier;
import org.jspecify.annotations.Nullable;

/** Format 8's mapping of names and folder ids to places in storage. */
final class Names {
    /** Keeps an encrypted name within the 10 KiB that CryptoFS reads. */
    static final int MAX_NAME_BYTES = 4096;

    private static final BaseEncoding BASE64 = BaseEncoding.base64Url();
    private static final Pattern BASE64_RUN = Pattern.compile("[A-Za-z0-9_=-]*");

    /** What a sync client adds to a name, it adds within a file system's limit. Each try costs a decryption. */
    private static final int MAX_SUFFIX_CHARS = 255;

    /** Some 20,000 names of ordinary length, in 5 MB. */
    private static final int CACHED_CHARS = 5_000_000;

    private static final int ENTRY_OVERHEAD_CHARS = 150;

    private record Name(String parentId, String clear) {}

    /** AES-SIV is deterministic, so none of this can go out of date. */
    private final Cache<Name, String> known = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_CHARS)
            .weigher((Name name, String stored) ->
                    ENTRY_OVERHEAD_CHARS + name.clear().length() + stored.length())
            .build();

    private final FileNameCryptor cryptor;
    private final Path data;
    private final int shorteningThreshold;

    Names(FileNameCryptor cryptor, Path vault, int shorteningThreshold) {
        this.cryptor = cryptor;
        this.data = vault.resolve(Constants.DATA_DIR_NAME);
        this.shorteningThreshold = shorteningThreshold;
    }

    Folder folder(String id, @Nullable Folder parent) {
        String hash = cryptor.hashDirectoryId(id);
        return new Folder(id, data.resolve(hash.substring(0, 2)).resolve(hash.substring(2)), parent);
    }

    Slot slot(Folder parent, String name) {
        String encrypted = encrypt(new Name(parent.id(), name)) + Constants.CRYPTOMATOR_FILE_SUFFIX;
        if (encrypted.length() <= shorteningThreshold) {
            return new Slot(parent.stored().resolve(encrypted), null);
        }
        try (var sha1 = MessageDigestSupplier.SHA1.instance()) {
            String shortened = BASE64.encode(sha1.get().digest(encrypted.getBytes(US_ASCII)));
            return new Slot(parent.stored().resolve(shortened + Constants.DEFLATED_FILE_SUFFIX), encrypted);
        }
    }

    /** Decrypts the name at the start of a stored one, whatever a sync client has put after it. */
    Optional<String> decrypt(Folder parent, String stored) {
        Matcher run = BASE64_RUN.matcher(stored);
        int end = run.lookingAt() ? run.end() : 0;
        // OneDrive appends "-HOST" and others "_conflict", which are base 64 too.
        for (int least = Math.max(1, end - MAX_SUFFIX_CHARS);
                end >= least;
                end = Math.max(stored.lastIndexOf('-', end - 1), stored.lastIndexOf('_', end - 1))) {
            if (end % 4 == 0) {
                try {
                    return Optional.of(cryptor.decryptFilename(
                            BASE64, stored.substring(0, end), parent.id().getBytes(UTF_8)));
                } catch (AuthenticationFailedException ignored) {
                    // A shorter prefix may be the name.
                }
            }
        }
        return Optional.empty();
    }

    private String encrypt(Name name) {
        String stored = known.getIfPresent(name);
        if (stored == null) {
            stored = cryptor.encryptFilename(
                    BASE64, name.clear(), name.parentId().getBytes(UTF_8));
            known.put(name, stored);
        }
        return stored;
    }

    /** Whether it names one thing inside a folder. Whoever has the name key can store any string. */
    static boolean isLegal(String name) {
        return !name.isEmpty()
                && !name.equals(".")
                && !name.equals("..")
                && name.indexOf('/') < 0
                && name.indexOf('\0') < 0;
    }

    static String nfc(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
