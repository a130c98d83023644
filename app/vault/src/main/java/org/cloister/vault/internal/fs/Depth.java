package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import org.cloister.crypto.CloisterException;

/** How far down a pass over a tree goes. Each step costs as much as its path is long, and storage chooses the tree. */
public final class Depth {
    /** Far deeper than any path that an operating system takes, and far from the end of a thread's stack. */
    public static final int MAX = 256;

    private Depth() {}

    public static void check(Path folder) throws CloisterException {
        if (folder.getNameCount() > MAX) {
            throw CloisterException.invalidInput("Folders are nested more than " + MAX + " deep below /"
                    + folder.subpath(0, 2) + ". Move the inner ones higher up.");
        }
    }
}
