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
        Story.Person cy = story.enrol("cy", TestEngines.USUAL);
        laptop = Workspaces.quick(
                cy.workspace.home(), TestEngines.USUAL, cy, () -> Instant.now().plusSeconds(60));
    }

    @Test
    void aProfileThatHasSeenTheUnshareDoesNotWriteUntilItIsMadeAgain() throws IOException {
        rekeyWithout(this::unshareOnLaptop);

        assertRefused(SYNCING, this::writeOnLaptop).contains("finance", "unshare");

        laptop.sharing().unshare(story.vault, next(), null, "finance");
        writeOnLaptop();

        assertRefused(NO_ACCESS, () -> story.ben.read("/f"));
    }

    @Test
    void anUnshareCountsThoughTheGrantWasReplacedBeforeIt() throws IOException {
        story.administer().reset(Story.addresses("ada"));
        rekeyWithout(() -> {
            laptop.sharing().share(story.vault, Story.password(), null, "finance", Story::password, _ -> {});
            unshareOnLaptop();
        });

        assertRefused(SYNCING, this::writeOnLaptop).contains("finance", "unshare");
    }

    @Test
    void aListOfTheOldKeyThatArrivesOnlyAfterTheRekeyStopsNobody() throws IOException {
        rekeyWithout(this::unshareOnLaptop);
        story.ada.write("/f", "a former owner could have signed it");

        assertThat(story.ben.read("/f")).startsWith("a former owner");
    }

    private void unshareOnLaptop() throws IOException {
        laptop.sharing().unshare(story.vault, Story.password(), story.team, "finance");
    }

    private void rekeyWithout(Story.Step unseen) throws IOException {
        Story.Step deliver = story.withhold(story.vault, unseen);
        story.ada.workspace.rekeying().rekey(story.vault, Story.password(), null, UnshareAndRekeyTest::next, _ -> {});
        deliver.run();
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
