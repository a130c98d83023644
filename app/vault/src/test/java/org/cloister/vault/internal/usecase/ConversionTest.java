package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.CloisterException.Reason.WRONG_PASSWORD;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import org.cloister.crypto.TestEngines;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** New keys and other modes for a vault that starts as {@code v1}. */
class ConversionTest implements User {
    private static final String OLD = "the old password";
    private static final String NEW = "the new password";

    @AutoClose
    private Workspace workspace;

    private Path vault;

    @BeforeEach
    void start(@TempDir Path root) {
        workspace = Workspaces.quick(root.resolve("profile"), TestEngines.USUAL, this);
        vault = root.resolve("vault");
    }

    @ParameterizedTest
    @EnumSource
    void thereAndBackAgain(VaultCipher cipher) throws IOException {
        List<String> tree = create(cipher);

        Rekeying.Result there = convert(OLD, VaultMode.SGX);
        assertThat(there.files())
                .as("SIV_GCM converts in place")
                .isEqualTo(cipher == VaultCipher.SIV_GCM ? 0 : Trees.FILES);
        assertThat(describe(NEW)).isEqualTo(tree);
        assertThat(vault.resolve("masterkey.cryptomator")).doesNotExist();
        assertThat(convert(NEW, VaultMode.SGX).changed()).isFalse();

        assertThat(convert(NEW, VaultMode.V1).lostAndFound()).isEmpty();
        assertThat(describe(NEW)).isEqualTo(tree);
        assertThat(Trees.describeInStockCryptoFs(vault, NEW)).isEqualTo(tree);
    }

    @ParameterizedTest
    @EnumSource
    void rekeyKeepsTheCipherAndNothingElse(VaultCipher cipher) throws IOException {
        List<String> tree = create(cipher);
        List<Path> before = Story.filesIn(vault.resolve("d"));

        workspace.rekeying().rekey(vault, password(OLD), null, () -> password(NEW), _ -> {});

        assertThat(Story.filesIn(vault.resolve("d"))).hasSameSizeAs(before).doesNotContainAnyElementsOf(before);
        assertThat(workspace.vaults().info(vault).cipher()).isEqualTo(cipher.name());
        assertThat(Trees.describeInStockCryptoFs(vault, NEW)).isEqualTo(tree);
        assertRefused(WRONG_PASSWORD, () -> describe(OLD));
    }

    @ParameterizedTest
    @EnumSource
    void format7IsReadAndConverts(VaultMode mode) throws IOException {
        List<String> tree = createFormat7();
        assertThat(describe(OLD)).isEqualTo(tree);
        assertRefused(UNSUPPORTED, () -> workspace.vaults().open(vault, password(OLD), null, Intent.WRITE))
                .contains("format 7", "convert --to v1");

        assertThat(convert(OLD, mode).changed()).isTrue();

        assertThat(mode == VaultMode.V1 ? Trees.describeInStockCryptoFs(vault, OLD) : describe(NEW))
                .isEqualTo(tree);
    }

    @Test
    void format7MountsReadOnlyAndSaysWhy(@TempDir Path here) throws IOException {
        assumeTrue(Mounts.fuseProblem().isEmpty(), "No mounts here.");
        createFormat7();
        MountOptions options = new MountOptions(new MountOptions.Folder(here), false, null);

        try (Mount mount = new Mounts(workspace.home())
                .mount(
                        vault,
                        options,
                        intent -> workspace.vaults().open(vault, password(OLD), null, intent),
                        _ -> {})) {
            assertThat(mount.status().notices()).singleElement().asString().contains("read-only", "format 7");
            assertThat(here.resolve("2001")).hasContent("old");
            assertThatIOException()
                    .isThrownBy(() -> Files.delete(here.resolve("2001")))
                    .withMessageContaining("Read-only file system");
        }
    }

    @Test
    void openVaultStopsWritingOnceItIsSharedEvenIfTheOldKeyFilesReturn() throws IOException {
        create(VaultCipher.SIV_GCM);
        byte[] config = Files.readAllBytes(vault.resolve("vault.cryptomator"));
        byte[] keyFile = Files.readAllBytes(vault.resolve("masterkey.cryptomator"));
        try (OpenVault open = workspace.vaults().open(vault, password(OLD), null, Intent.WRITE)) {
            new Unlocker(workspace, vault, null)
                    .start(password(NEW), SecretBytes.random(64), 220, true)
                    .close();
            Files.write(vault.resolve("vault.cryptomator"), config);
            Files.write(vault.resolve("masterkey.cryptomator"), keyFile);

            assertRefused(NO_ACCESS, () -> Files.writeString(open.fileSystem().getPath("/new"), "no"));
        }
    }

    @Override
    public Password profilePassword(boolean isNew) {
        throw new AssertionError("a vault that is not shared needs no profile password");
    }

    @Override
    public void confirm(String question) {}

    @Override
    public void notice(String message) {}

    private List<String> create(VaultCipher cipher) throws IOException {
        workspace.vaults().create(vault, VaultMode.V1, cipher, () -> password(OLD));
        try (OpenVault open = workspace.vaults().open(vault, password(OLD), null, Intent.WRITE)) {
            return Trees.fill(open);
        }
    }

    private List<String> createFormat7() throws IOException {
        List<String> tree = create(VaultCipher.SIV_CTRMAC);
        try (V1Vault.Unlocked keys = V1Vault.unlock(vault, OLD.toCharArray())) {
            new MasterkeyFileAccess(new byte[0], new SecureRandom())
                    .persist(keys.key(), vault.resolve("masterkey.cryptomator"), OLD, 7);
        }
        Files.delete(vault.resolve("vault.cryptomator"));
        return tree;
    }

    private Rekeying.Result convert(String password, VaultMode mode) throws IOException {
        return workspace.rekeying().convert(vault, password(password), null, mode, () -> password(NEW), _ -> {});
    }

    private List<String> describe(String password) throws IOException {
        try (OpenVault open = workspace.vaults().open(vault, password(password), null, Intent.READ)) {
            return Trees.describe(open);
        }
    }

    private static Password password(String text) {
        return new Password(text.toCharArray());
    }
}
