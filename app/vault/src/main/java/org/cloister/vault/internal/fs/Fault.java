package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.Disk;
import org.jspecify.annotations.Nullable;

/** Why an entry cannot be read: it is damaged, or still syncing (R6). */
record Fault(Reason reason, String what) {
    /** A download keeps its file's time this close to the present, even on a share whose clock is a little off. */
    private static final Duration A_MOMENT = Duration.ofMinutes(1);

    static final Fault CUT_SHORT = damaged("it is cut short");
    static final Fault BAD_HEADER = damaged("its header fails verification");
    static final Fault BAD_CONTENTS = damaged("its contents fail verification");
    static final Fault NOT_A_FILE = damaged("storage holds something else in its place");
    static final Fault NO_CONTENT_FOLDER = syncing("the folder's contents have not arrived");
    static final Fault CYCLE = syncing(
            "it leads back to a folder above it, as when only one of two moves has arrived. If that lasts, remove it");

    static Fault damaged(String what) {
        return new Fault(Reason.DAMAGED, what);
    }

    static Fault syncing(String what) {
        return new Fault(Reason.SYNCING, what);
    }

    /** For what differs from a protected vault's ledger, with what storage must have done unless sync is at work. */
    static Fault unrecorded(String what, String deed, boolean mayLag) {
        return mayLag
                ? syncing(what + ". If that lasts, storage has " + deed)
                : damaged(what + ", so storage has " + deed);
    }

    /** For a file that ends too soon. That is lag if it has only just changed: some sync clients download in place. */
    Fault unlessArriving(@Nullable BasicFileAttributes stored) {
        boolean isArriving = stored != null
                && Duration.between(stored.lastModifiedTime().toInstant(), Instant.now())
                                .abs()
                                .compareTo(A_MOMENT)
                        < 0;
        return isArriving ? syncing("only a part of it has arrived") : this;
    }

    static CloisterException cutShort(Path stored, Path shownAs) throws IOException {
        return CUT_SHORT.unlessArriving(Disk.stat(stored)).at(shownAs);
    }

    CloisterException at(Path path) {
        String message = reason == Reason.SYNCING
                ? path + " is still syncing: " + what + ". Try again when the sync has finished."
                : path + " is damaged: " + what + ". Restore it from a backup or from your sync service's history.";
        return new CloisterException(reason, message, null);
    }
}
