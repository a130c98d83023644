package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;

/** Why an entry cannot be read: it is damaged, or still syncing (R6). */
record Fault(Reason reason, String what) {
    static final Fault CUT_SHORT = damaged("it is cut short");
    static final Fault BAD_HEADER = damaged("its header fails verification");
    static final Fault BAD_CONTENTS = damaged("its contents fail verification");
    static final Fault NOT_A_FILE = damaged("storage holds something else in its place");
    static final Fault NO_CONTENT_FOLDER = syncing("the folder's contents have not arrived");

    static Fault damaged(String what) {
        return new Fault(Reason.DAMAGED, what);
    }

    static Fault syncing(String what) {
        return new Fault(Reason.SYNCING, what);
    }

    CloisterException at(Path path) {
        String message = reason == Reason.SYNCING
                ? path + " is still syncing: " + what + ". Try again when the sync has finished."
                : path + " is damaged: " + what + ". Restore it from a backup or from your sync service's history.";
        return new CloisterException(reason, message, null);
    }
}
