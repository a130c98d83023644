package org.cloister.vault.internal.model;

import java.io.IOException;

/** A mount was not locked, because programs are using it. The message names the open files. Forcing would lock it. */
public final class InUseException extends IOException {
    private static final long serialVersionUID = 1L;

    public InUseException(String message) {
        super(message);
    }
}
