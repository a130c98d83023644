package org.cloister.vault.internal.acl;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.attribute.FileTime;
import org.cloister.vault.internal.fs.Replacement;

/** A file's next version, however it will be stored. The methods are those of {@link Replacement}. */
public interface Staged extends Closeable {
    void write(ByteBuffer source) throws IOException;

    void flush() throws IOException;

    /** The caller holds the {@link RuleLock}. */
    void commit(FileTime modified) throws IOException;

    /** As an ordinary file. */
    static Staged of(Replacement replacement) {
        return new Staged() {
            @Override
            public void write(ByteBuffer source) throws IOException {
                replacement.write(source);
            }

            @Override
            public void flush() throws IOException {
                replacement.flush();
            }

            @Override
            public void commit(FileTime modified) throws IOException {
                replacement.commit(modified);
            }

            @Override
            public void close() throws IOException {
                replacement.close();
            }
        };
    }
}
