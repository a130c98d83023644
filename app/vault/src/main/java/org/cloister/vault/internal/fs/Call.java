package org.cloister.vault.internal.fs;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Work on storage that gives a result. */
interface Call<T extends @Nullable Object> {
    T run() throws IOException;
}
