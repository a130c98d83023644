package org.cloister.vault.internal.fs;

import java.io.IOException;

/** Reading that no person asked for. It keeps a vault neither from being idle, nor from being locked. */
public final class Unattended {
    private static final ScopedValue<Boolean> NOW = ScopedValue.newInstance();

    private Unattended() {}

    /** The work must close what it opens, on this thread. */
    public static <T> T read(ScopedValue.CallableOp<T, IOException> work) throws IOException {
        return ScopedValue.where(NOW, true).call(work);
    }

    public static boolean isThisThread() {
        return NOW.isBound();
    }
}
