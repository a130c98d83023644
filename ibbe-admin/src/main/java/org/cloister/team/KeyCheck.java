package org.cloister.team;

import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.OwnerOnly;

/** Binds a profile to its key, so that a wrong one is not taken for damage, and locks nothing away under itself. */
record KeyCheck(Path home, Engine engine, Key key) {
    /** Passes a profile that has not been made. */
    void verify() throws IOException {
        Optional<byte[]> record = DurableFiles.readIfPresent(file());
        if (record.isPresent()) {
            Fields fields = Fields.of(Kind.KEY_CHECK, record.get());
            if (!MessageDigest.isEqual(fields.end(fields.bytes(1)), commitment())) {
                throw CloisterException.wrongPassword("The profile in " + home
                        + " was made with another key. Give that one, or choose a new folder.");
            }
        }
    }

    /** Makes the profile, unless it is there. */
    void establish() throws IOException {
        verify();
        OwnerOnly.createFolder(home);
        DurableFiles.write(
                file(), new Draft(Kind.KEY_CHECK).bytes(1, commitment()).unsigned());
    }

    private byte[] commitment() {
        return engine.commit(key, Context.of("library-profile"));
    }

    private Path file() {
        return home.resolve("check.rec");
    }
}
