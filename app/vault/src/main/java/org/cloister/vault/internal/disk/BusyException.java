package org.cloister.vault.internal.disk;

import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** Another process has what was asked for. Nothing was changed, and trying later may work. */
public final class BusyException extends FileSystemException {
    private static final long serialVersionUID = 1L;

    public BusyException(Path path, String reason) {
        super(path.toString(), null, reason);
    }
}
