package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that hold a key, bare or under a password that could be guessed at. */
class SecretFilesTest {
    private interface Writer {
        void writeTo(Path file) throws IOException;
    }

    @AutoClose
    private Story story;

    private final List<Writer> writers = List.of(this::recoveryKey, this::backup, this::credential);

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        story = new Story(root);
    }

    @Test
    void noneIsWrittenIntoAVaultsOrATeamsFolder() throws IOException {
        Path link = Files.createSymbolicLink(story.root.resolve("link"), story.vault.resolve("keyring"));
        List<Path> before = Story.filesIn(story.root);

        for (Writer writer : writers) {
            for (Path folder : List.of(story.vault, story.team, story.team.resolve("log"), link)) {
                assertRefused(INVALID_INPUT, () -> writer.writeTo(folder.resolve("key.pem")))
                        .contains("synced");
            }
        }
        assertThat(Story.filesIn(story.root)).isEqualTo(before);
    }

    @Test
    void onlyItsOwnerCanReadEach() throws IOException {
        for (Writer writer : writers) {
            Path file = story.root.resolve(writers.indexOf(writer) + ".pem");
            writer.writeTo(file);
            assertPrivate(file);
        }
        Path profileKey = story.ada.workspace.home().resolve("key.rec");
        assertPrivate(profileKey);
        story.ada.workspace.recovery().changeProfilePassword(Story::password);
        assertPrivate(profileKey);
    }

    private void recoveryKey(Path file) throws IOException {
        try (RecoveryKey key = story.ada.workspace.recovery().keyOf(story.vault, Story.password())) {
            key.saveTo(file);
        }
    }

    private void backup(Path file) throws IOException {
        story.admin.workspace.backups().backUp(story.view(), file, Story::password);
    }

    private void credential(Path file) throws IOException {
        story.view()
                .certificates()
                .issueToClient(
                        addresses("kim").getFirst(), Duration.ofDays(1), new CredentialFile(file, Story::password));
    }

    private static void assertPrivate(Path file) throws IOException {
        assertThat(Files.getPosixFilePermissions(file))
                .as("%s", file)
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
