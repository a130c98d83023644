package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.util.List;

/** What brings a vault's file system to other programs. It is stopped once, and then no longer touches the vault. */
public interface Gateway {
    /** Where it is, fit to be shown. */
    String place();

    /** Where it is, with the credentials that it asks for. */
    String address();

    List<String> openFiles();

    /** Whether it was taken away from outside. It must still be stopped. */
    boolean isGone() throws IOException;

    /** Returns false, and goes on serving, if programs are using it. */
    boolean stopIfUnused() throws IOException;

    /** Cuts off the programs that are using it. */
    void stop() throws IOException;
}
