package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.cloister.crypto.EngineKind;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What format version 1 wrote must always open. A round trip cannot show that: it passes when a label or a field changes
 * on both sides. Never make the archive again; a new version gets one of its own.
 *
 * <p>It holds a team on {@code software}, its administrator's profile, that of the member Ada, and two vaults that she
 * shared with finance. {@code converted} began as {@code v1}; {@code rekeyed} has had new keys. In each, {@code before}
 * was written before the sharing, and {@code after} once Ben had been removed.
 */
class StoredFormatsTest implements User {
    @TempDir
    Path root;

    @BeforeEach
    void unpack() throws IOException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("/format-1.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = root.resolve(entry.getName());
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(zip, file);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"JVM, converted, true", "SOFTWARE, converted, false", "SOFTWARE, rekeyed, true", "JVM, rekeyed, false"})
    void vaultOpensWhole(EngineKind engine, String vault, boolean asMember) throws IOException {
        try (Workspace ada = workspace("ada", engine);
                Password password = asMember ? null : new Password("the last password".toCharArray());
                OpenVault open = ada.vaults().open(root.resolve(vault), password, root.resolve("team"), Intent.WRITE)) {
            assertThat(open.fileSystem().getPath("/docs/before")).hasContent("written before");
            assertThat(open.fileSystem().getPath("/docs/link")).hasContent("written before");
            assertThat(open.fileSystem().getPath("/after")).hasContent("0123456789".repeat(4000));
        }
    }

    @Test
    void authorityStillAdministers() throws IOException {
        try (Workspace admin = workspace("admin", EngineKind.SOFTWARE)) {
            TeamView team = admin.teams().select(root.resolve("team"));
            team.administer().addToGroup("finance", List.of(Address.parse("cy@example.org")));

            assertThat(team.membersOf("finance"))
                    .map(Address::text)
                    .containsExactly("ada@example.org", "cy@example.org");
            assertThat(team.log()).hasSize(5);
        }
    }

    @Override
    public Password profilePassword(boolean isNew) {
        return new Password("the profile's password".toCharArray());
    }

    @Override
    public void confirm(String question) {
        throw new AssertionError(question);
    }

    @Override
    public void notice(String message) {}

    private Workspace workspace(String profile, EngineKind engine) {
        return new Workspace(root.resolve(profile), engine, this, InstantSource.system());
    }
}
