package org.cloister.vault.frozen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.vault.internal.usecase.Story;
import org.junit.jupiter.api.Test;

/** A kind of record that no archive holds could change unnoticed. */
class FrozenKindsTest {
    @Test
    void everyKindThatIsStoredHasASample() throws IOException {
        Set<Kind> absent = EnumSet.allOf(Kind.class);
        try (Samples samples = Samples.ofFormat1()) {
            for (Path file : Story.filesIn(samples.path("/"))) {
                byte[] bytes = Files.readAllBytes(file);
                for (int at = 0; at < bytes.length; at++) {
                    if (bytes[at] == 'C') {
                        byte[] preamble = Arrays.copyOfRange(bytes, at, at + 10);
                        absent.removeIf(kind -> kind.isClaimedBy(preamble));
                    }
                }
            }
        }

        assertThat(absent)
                .containsExactlyInAnyOrder(
                        // Never stored: the monitor's messages.
                        Kind.CHALLENGE,
                        Kind.KEY_REQUEST,
                        Kind.KEY_REPLY,
                        Kind.MONITOR_PROOF,
                        // Encrypted in the served vault.
                        Kind.PERMISSIONS,
                        // No command writes it.
                        Kind.PACKING,
                        // Its profile would need a TPM.
                        Kind.ANCHOR_TPM);
    }
}
