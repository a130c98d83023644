package org.cloister.vault.internal.usecase.acl;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** A file that is open for reading, and what it was when it was opened. Rights are not checked again. */
public record Download(Item item, FileChannel channel) implements Closeable {
    @Override
    public void close() throws IOException {
        channel.close();
    }
}
