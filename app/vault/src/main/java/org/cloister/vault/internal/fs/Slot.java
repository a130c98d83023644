package org.cloister.vault.internal.fs;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a name belongs in storage. A file with a short name is stored there itself. For anything else that place is a
 * <em>holder</em>: a directory with the <em>payload</em> in it, and with the encrypted name if that is long.
 */
record Slot(Path entry, @Nullable String longName) {
    Path payload(Kind kind) {
        return kind == Kind.FILE && longName == null ? entry : entry.resolve(kind.payloadName());
    }
}
