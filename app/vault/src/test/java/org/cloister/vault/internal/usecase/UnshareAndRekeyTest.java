package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.NO_ACCESS;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.cloister.crypto.TestEngines;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An owner unshares on a laptop, and rekeys on a machine that the unshare has not reached. */
class UnshareAndRekeyTest {
    @AutoClose
    private Story story;

    @AutoClose
    private Workspace laptop;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        story = new Story(root);
        laptop = Workspaces.quick(
                root.resolve("laptop"),
                TestEngines.USUAL,
                story.ada,
                () -> Instant.now().plusSeconds(60));
        Story.Step deliver = story.withhold(
                story.vault, () -> laptop.sharing().unshare(story.vault, Story.password(), story.team, "finance"));
        story.ada.workspace.rekeying().rekey(story.vault, Story.password(), null, UnshareAndRekeyTest::next, _ -> {});
        deliver.run();
    }

    @Test
    void aProfileThatHasSeenTheUnshareDoesNotWriteUntilItIsMadeAgain() throws IOException {
        assertRefused(SYNCING, this::writeOnLaptop).contains("finance", "unshare");

        laptop.sharing().unshare(story.vault, next(), null, "finance");
        writeOnLaptop();

        assertRefused(NO_ACCESS, () -> story.ben.read("/f"));
    }

    @Test
    void aListOfTheOldKeyThatArrivesOnlyAfterTheRekeyStopsNobody() throws IOException {
        story.ada.write("/f", "a former owner could have signed it");

        assertThat(story.ben.read("/f")).startsWith("a former owner");
    }

    private void writeOnLaptop() throws IOException {
        try (OpenVault open = laptop.vaults().open(story.vault, next(), null, Intent.WRITE)) {
            Files.writeString(open.fileSystem().getPath("/f"), "secret");
        }
    }

    private static Password next() {
        return new Password("the next password".toCharArray());
    }
}
