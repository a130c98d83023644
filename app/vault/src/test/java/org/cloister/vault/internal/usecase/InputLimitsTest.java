package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.cloister.crypto.fuzz.Outline.ENGINE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Key;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.vault.internal.keyring.KeyringFolder;
import org.cloister.vault.internal.keyring.Passwords;
import org.cloister.vault.internal.keyring.VaultKey;
import org.cloister.vault.internal.password.PasswordBox;
import org.cloister.vault.internal.password.RecoveryText;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.v1.ConfigFile;
import org.cloister.vault.internal.v1.V1Vault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input that would take long, or end in an exception that explains nothing. */
class InputLimitsTest {
    @TempDir
    Path folder;

    /** Whoever plants a vault signs its password records, and chooses what each costs. */
    @Test
    void aVaultCostsAtMostFourPasswordHashes() throws IOException {
        KeyringFolder keyring = new KeyringFolder(folder);
        VaultKey vault = VaultKey.first(ENGINE.publicKeys(Outline.key(0)));
        SecretBytes password = new SecretBytes(new byte[1]);
        for (int copy = 0; copy < 5; copy++) {
            byte[] box =
                    PasswordBox.seal(ENGINE, Workspaces.ONE_HASH, password, new byte[0], SecretBytes.random(Key.BYTES));
            SignedRecord record = new Draft(Kind.PASSWORD)
                    .bytes(1, vault.owner().bytes())
                    .bytes(2, box)
                    .sign(vault.id(), ENGINE, Outline.key(0));
            Files.write(folder.resolve("password-" + record.id() + ".rec"), record.bytes());
            if (copy < 4) {
                assertThat(new Passwords(keyring, vault).open(ENGINE, Workspaces.ONE_HASH, password))
                        .isEmpty();
            }
        }
        assertThatThrownBy(() ->
                        new Passwords(keyring, vault).open(ENGINE, (_, _, _) -> fail("a hash was begun"), password))
                .hasMessageContaining("more than 4 password files");
    }

    @Test
    void aRecoveryKeyIsLookedForInAPageOfTextAtMost() throws CloisterException {
        String key = RecoveryText.format(new byte[Key.BYTES]);
        String page = key + " word".repeat(20_000);
        assertThat(RecoveryKey.parse(page.substring(0, 65_536)).exposeText()).isEqualTo(key);
        assertThatThrownBy(() -> RecoveryKey.parse(page.substring(0, 65_537))).hasMessageContaining("too long");
        assertThatThrownBy(() -> RecoveryKey.parse("word ".repeat(13_000))).isInstanceOf(CloisterException.class);
    }

    @ParameterizedTest
    @CsvSource({"null, {}", "{}, null", "{}, ''"})
    void aConfigWithoutAHeaderOrClaimsIsDamaged(String header, String claims) throws IOException {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        Files.writeString(
                folder.resolve(ConfigFile.NAME),
                base64.encodeToString(header.getBytes(UTF_8)) + "." + base64.encodeToString(claims.getBytes(UTF_8))
                        + ".AA");
        assertThat(V1Vault.isVault(folder)).isTrue();
        assertThatThrownBy(() -> V1Vault.describe(folder)).hasMessageContaining("it is no vault config");
    }
}
