package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.EngineKind;
import org.cloister.vault.internal.fs.Fixtures;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
class RecoveryTest {
    private static final Password.Source NOT_ASKED = () -> {
        throw new AssertionError("a password was asked for");
    };

    @Parameter
    VaultMode mode;

    @TempDir
    Path tmp;

    private final List<Workspace> profiles = new ArrayList<>();
    private Workspace owner;
    private Path vault;
    private RecoveryKey key;

    @BeforeEach
    void create() throws IOException {
        owner = freshProfile();
        vault = tmp.resolve("vault");
        owner.vaults().create(vault, mode, VaultCipher.SIV_GCM, () -> password("first"));
        try (OpenVault open = owner.vaults().open(vault, password("first"), null, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/f"), "text");
        }
        key = RecoveryKey.parse(owner.recovery().keyOf(vault, password("first")).exposeText());
    }

    @AfterEach
    void close() {
        profiles.forEach(Workspace::close);
    }

    @Test
    void theKeyOutlivesAChangeOfPasswordAndReplacesIt() throws IOException {
        owner.vaults().changePassword(vault, password("first"), () -> password("forgotten"));
        Files.copy(
                passwordFile(),
                passwordFile()
                        .resolveSibling(passwordFile().getFileName() + (mode == VaultMode.V1 ? ".0.bkup" : " 2")));
        owner.recovery().recover(vault, key, () -> password("new"));

        assertOpensWith("new");
        assertRefused(Reason.WRONG_PASSWORD, () -> owner.recovery().keyOf(vault, password("forgotten")))
                .contains("password");
        assertThat(passwordFiles()).hasSize(1);
    }

    @Test
    void aFreshProfileRecoversFromALostOrDamagedPasswordFile() throws IOException {
        Files.delete(passwordFile());
        freshProfile().recovery().recover(vault, key, () -> password("second"));
        assertOpensWith("second");

        Fixtures.flip(passwordFile(), (int) Files.size(passwordFile()) - 1);
        freshProfile().recovery().recover(vault, key, () -> password("third"));
        assertOpensWith("third");
        assertThat(passwordFiles()).hasSize(1);
    }

    @Test
    void anotherVaultsKeyOrAnEmptyPasswordChangesNothing() throws IOException {
        Map<String, String> before = snapshot(vault);
        int length = key.secret().expose().length;
        assertRefused(
                        Reason.WRONG_PASSWORD,
                        () -> owner.recovery().recover(vault, new RecoveryKey(Fixtures.bytes(length)), NOT_ASKED))
                .contains("another vault's");
        assertRefused(
                        Reason.WRONG_PASSWORD,
                        () -> owner.recovery().recover(vault, new RecoveryKey(Fixtures.bytes(96 - length)), NOT_ASKED))
                .contains("Converting");
        assertRefused(Reason.INVALID_INPUT, () -> owner.recovery().recover(vault, key, () -> password("")))
                .contains("empty");
        assertThat(snapshot(vault)).isEqualTo(before);
    }

    @Test
    void rekeyingAndConvertingEachVoidTheKey() throws IOException {
        owner.rekeying().rekey(vault, password("first"), null, () -> password("second"), _ -> {});
        assertRefused(Reason.WRONG_PASSWORD, () -> freshProfile().recovery().recover(vault, key, NOT_ASKED))
                .contains("rekeyed");
        RecoveryKey second = owner.recovery().keyOf(vault, password("second"));
        freshProfile().recovery().recover(vault, second, () -> password("third"));

        VaultMode other = mode == VaultMode.V1 ? VaultMode.SGX : VaultMode.V1;
        owner.rekeying().convert(vault, password("third"), null, other, () -> password("fourth"), _ -> {});
        assertRefused(Reason.WRONG_PASSWORD, () -> owner.recovery().recover(vault, second, NOT_ASKED))
                .contains("Converting");
        RecoveryKey last = owner.recovery().keyOf(vault, password(other == VaultMode.SGX ? "fourth" : "third"));
        owner.recovery().recover(vault, last, () -> password("fifth"));
        assertOpensWith("fifth");
    }

    @Test
    void aCrashBeforeTheOldFilesAreDeletedLeavesTheNewPassword() throws IOException {
        Path old = mode == VaultMode.V1 ? vault.resolve("masterkey.cryptomator.0.bkup") : passwordFile();
        byte[] bytes = Files.readAllBytes(passwordFile());
        owner.recovery().recover(vault, key, () -> password("new"));
        Files.write(old, bytes);

        assertOpensWith("new");
        assertRefused(Reason.WRONG_PASSWORD, () -> owner.recovery().keyOf(vault, password("first")))
                .contains("password");
    }

    private void assertOpensWith(String password) throws IOException {
        try (OpenVault open = owner.vaults().open(vault, password(password), null, Intent.WRITE)) {
            assertThat(Files.readString(open.fileSystem().getPath("/f"))).isEqualTo("text");
        }
    }

    private List<Path> passwordFiles() throws IOException {
        return Story.filesIn(vault).stream()
                .filter(file -> file.getFileName().toString().matches("(masterkey\\.|password-).*"))
                .toList();
    }

    private Path passwordFile() throws IOException {
        return passwordFiles().getFirst();
    }

    private static Password password(String text) {
        return new Password(text.toCharArray());
    }

    private Workspace freshProfile() {
        User user = new User() {
            @Override
            public Password profilePassword(boolean isNew) throws IOException {
                return NOT_ASKED.get();
            }

            @Override
            public void confirm(String question) {}

            @Override
            public void notice(String message) {}
        };
        profiles.add(Workspaces.quick(tmp.resolve("profile" + profiles.size()), EngineKind.JVM, user));
        return profiles.getLast();
    }
}
