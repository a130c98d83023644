package org.cloister.vault.internal.keyring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.vault.internal.password.RecoveryText;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.cloister.vault.internal.usecase.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormerOwnerTest {
    @Test
    void theirKeysOpenNewFilesAfterARemovalAndNoFileAfterARekey(@TempDir Path root) throws IOException {
        try (Story story = new Story(root);
                Hoarder ben = new Hoarder(story, story.ben);
                RecoveryKey known = story.ada.workspace.recovery().keyOf(story.vault, Story.password());
                SecretBytes ownerKey = RecoveryText.parse(known.exposeText())) {
            ben.fileSystem.close();
            ben.keep(ben.engine.importKey(ownerKey.expose()));
            story.administer().remove(addresses("ben"));
            story.ada.write("/before", "SECRET before");
            assertThat(ben.decryptAll()).contains("SECRET before");

            story.ada
                    .workspace
                    .rekeying()
                    .rekey(
                            story.vault,
                            Story.password(),
                            null,
                            () -> new Password("another one".toCharArray()),
                            _ -> {});
            story.ada.write("/after", "SECRET after");

            assertThat(ben.decryptAll()).isEmpty();
        }
    }
}
