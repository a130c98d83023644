package org.cloister.crypto.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.SYNCING;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FloodsTest {
    @TempDir
    Path folder;

    @Test
    void aListingEndsAtItsLimit() throws IOException {
        for (int i = 0; i < 30; i++) {
            Files.createFile(folder.resolve("litter" + i));
        }
        assertThat(Floods.list(folder, 30)).hasSize(30);
        assertRefused(DAMAGED, () -> Floods.list(folder, 29)).contains(folder + " holds more than 29 files");
    }

    @Test
    void ofManyFilesThatCannotBeReadOneIsNotedForEachReason() throws IOException {
        for (int i = 0; i < 20; i++) {
            Files.write(folder.resolve(Id.random() + ".rec"), new byte[i]);
        }
        List<CloisterException> unread = new ArrayList<>();
        assertThat(new RecordFolder(folder, "").readAll(unread)).isEmpty();
        assertThat(unread).extracting(CloisterException::reason).containsExactlyInAnyOrder(SYNCING, DAMAGED);
    }

    @Test
    void aFullSievePassesOnlyWhatIsSignedAndEachLinkOnce() {
        Id scope = Id.random();
        Sieve sieve = new Sieve(
                new Chain.Rules(Kind.GRANT, scope, Outline.signingKey(0).bytes(), "", "", ""));
        for (int i = 0; i < 4; i++) {
            assertThat(sieve.pass(link(scope, 2_090_000 + i, 1))).isPresent();
        }
        assertThat(sieve.pass(link(scope, 50_000, 1))).isEmpty();
        Envelope signed = link(scope, 50_000, 0);
        assertThat(sieve.pass(signed)).containsSame(signed);
        assertThat(sieve.pass(link(scope, 50_000, 0))).containsSame(signed);
    }

    private static Envelope link(Id scope, int size, int signer) {
        Draft draft = new Draft(Kind.GRANT).bytes(1, new byte[size]);
        return Envelope.parse(
                        draft.sign(scope, Outline.ENGINE, Outline.key(signer)).bytes())
                .orElseThrow();
    }
}
