package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder's id, where its entries are stored, and the folder through which it was reached. */
record Folder(String id, Path stored, @Nullable Folder parent) {
    /** Stands for an id that is lost, so that none of the folder's names can be decrypted. No real id has a NUL. */
    static final String LOST_ID = "\0";

    /** Whether this is the folder with that id, or lies below it. */
    boolean isWithin(String ancestorId) {
        for (Folder folder = this; folder != null; folder = folder.parent) {
            if (folder.id.equals(ancestorId)) {
                return true;
            }
        }
        return false;
    }
}
