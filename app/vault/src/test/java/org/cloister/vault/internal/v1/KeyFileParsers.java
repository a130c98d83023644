package org.cloister.vault.internal.v1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.FuzzTarget.text;
import static org.cloister.crypto.fuzz.FuzzTarget.texts;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.vault.internal.password.Stretch;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.AesKeyWrap;
import org.cryptomator.cryptolib.common.DestroyableSecretKey;
import org.cryptomator.cryptolib.common.Scrypt;

/** Cryptomator's config and key file. */
public final class KeyFileParsers {
    private static final byte[] KEY = new byte[64];
    private static final String PASSWORD = "p";
    private static final String CONFIG = """
            {"kid":"masterkeyfile:masterkey.cryptomator","alg":"HS256","typ":"JWT"}
            {"jti":"1","format":8,"cipherCombo":"SIV_GCM","shorteningThreshold":220}""";

    private KeyFileParsers() {}

    public static List<Parser> in(Path dir) {
        return List.of(
                new Parser("config", 100, texts(token(CONFIG)), input -> readConfig(dir, input)),
                new Parser(
                        "signed config",
                        200,
                        texts(CONFIG),
                        input -> readConfig(dir, token(text(input)).getBytes(UTF_8))),
                new Parser("key file", 100, texts(keyFile()), input -> readKeyFile(dir, input)));
    }

    private static void readConfig(Path dir, byte[] token) throws IOException {
        Files.write(dir.resolve(ConfigFile.NAME), token);
        ConfigFile.parse(token)
                .ifPresent(config -> assertThat(config.allegedId()).isNotNull());
        V1Vault.isVault(dir);
        V1Vault.Description alleged = V1Vault.describe(dir);
        try (Masterkey key = new Masterkey(KEY)) {
            assertThat(V1Vault.verifiedConfig(dir, key).getCipherCombo().name()).isEqualTo(alleged.cipher());
        }
    }

    private static void readKeyFile(Path dir, byte[] json) throws IOException {
        Files.write(dir.resolve(KeyFile.NAME), json);
        KeyFile file = KeyFile.read(dir);
        if (file.isWeak()) {
            try (Masterkey key = file.unlockWithFormat(PASSWORD.toCharArray(), Stretch.REAL)) {
                assertThat(key.getEncoded()).isEqualTo(KEY);
            }
        }
    }

    /** The first line is the header, and the rest the claims. */
    private static String token(String parts) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String signed = Stream.of(parts.split("\n", 2))
                .map(part -> base64.encodeToString(part.getBytes(UTF_8)))
                .collect(Collectors.joining("."));
        return signed + "."
                + base64.encodeToString(
                        Hashing.hmacSha256(KEY).hashString(signed, UTF_8).asBytes());
    }

    private static String keyFile() {
        byte[] half = new byte[Masterkey.SUBKEY_LEN_BYTES];
        byte[] derived = Scrypt.scrypt(PASSWORD, new byte[3], 2, 1, half.length);
        byte[] wrapped =
                AesKeyWrap.wrap(new DestroyableSecretKey(derived, "AES"), new DestroyableSecretKey(half, "AES"));
        Base64.Encoder base64 = Base64.getEncoder();
        return """
                {"version":7,"scryptSalt":"AAAA","scryptCostParam":2,"scryptBlockSize":1,
                "primaryMasterKey":"%1$s","hmacMasterKey":"%1$s","versionMac":"%2$s"}""".formatted(
                base64.encodeToString(wrapped),
                base64.encodeToString(
                        Hashing.hmacSha256(half).hashBytes(Ints.toByteArray(7)).asBytes()));
    }
}
