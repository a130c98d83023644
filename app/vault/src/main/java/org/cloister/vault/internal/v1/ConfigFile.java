package org.cloister.vault.internal.v1;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.auth0.jwt.JWT;
import com.auth0.jwt.interfaces.DecodedJWT;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptofs.VaultConfig;
import org.cryptomator.cryptofs.VaultConfigLoadException;
import org.cryptomator.cryptofs.common.Constants;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;

/** {@code vault.cryptomator}, unverified. Until {@link #verify} it may choose a message, and nothing else. */
public final class ConfigFile {
    public static final String NAME = "vault.cryptomator";
    /** The key id of an {@code sgx} vault. Cryptomator knows no such scheme, and so refuses the vault. */
    public static final String SGX_KEY_ID = "cloister:keyring";

    private static final int MAX_BYTES = 64 * 1024;

    private final DecodedJWT alleged;
    private final String allegedId;
    private final String allegedKeyId;

    /** It asks both the header and the claims, since the parser takes JSON's {@code null} for either and fails later. */
    private ConfigFile(DecodedJWT alleged) {
        this.alleged = alleged;
        this.allegedId = Objects.toString(alleged.getId(), "");
        this.allegedKeyId = Objects.toString(alleged.getKeyId(), "");
    }

    /** Empty if the file is missing or is no config */
    public static Optional<ConfigFile> read(Path file) throws IOException {
        return parse(bytesOf(file));
    }

    /** None if the file is missing or cannot be a config */
    public static byte[] bytesOf(Path file) throws IOException {
        try {
            return Disk.readSmall(file, MAX_BYTES).orElse(new byte[0]);
        } catch (NoSuchFileException e) {
            return new byte[0];
        }
    }

    public static Optional<ConfigFile> parse(byte[] bytes) {
        try {
            return Optional.of(new ConfigFile(JWT.decode(new String(bytes, US_ASCII).strip())));
        } catch (RuntimeException e) {
            // The JWT parser lets several unchecked exceptions through on malformed input.
            return Optional.empty();
        }
    }

    /** Has CryptoFS make a vault's root folder, durably, and returns the config that goes with it. */
    public static byte[] initialize(Path dir, CryptoFileSystemProperties.Builder properties, String keyId)
            throws IOException {
        try (Temporary temporary = new Temporary(dir)) {
            CryptoFileSystemProvider.initialize(
                    dir,
                    properties
                            .withVaultConfigFilename(Disk.nameOf(temporary.path()))
                            .build(),
                    URI.create(keyId));
            syncTree(dir.resolve(Constants.DATA_DIR_NAME));
            DurableFiles.syncFolder(dir);
            return Files.readAllBytes(temporary.path());
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static void syncTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : Disk.children(path)) {
                syncTree(child);
            }
            DurableFiles.syncFolder(path);
        } else {
            DurableFiles.syncFile(path);
        }
    }

    /** Random, and new in every config that is written. */
    public String allegedId() {
        return allegedId;
    }

    public String allegedKeyId() {
        return allegedKeyId;
    }

    /** 0 if it names none */
    int allegedFormat() {
        return Objects.requireNonNullElse(alleged.getClaim("format").asInt(), 0);
    }

    Optional<Scheme> allegedCipher() {
        String name = alleged.getClaim("cipherCombo").asString();
        return Arrays.stream(Scheme.values())
                .filter(scheme -> scheme.name().equals(name))
                .findAny();
    }

    /** Empty unless it is a format 8 config signed with this 64-byte key */
    Optional<VaultConfig> verify(byte[] key) {
        try {
            return Optional.of(VaultConfig.decode(alleged.getToken()).verify(key, Constants.VAULT_VERSION));
        } catch (VaultConfigLoadException | RuntimeException e) {
            // CryptoFS throws unchecked exceptions for a missing algorithm or claim.
            return Optional.empty();
        }
    }
}
