package org.cloister.crypto;

/**
 * A handle to a 32-byte key inside the {@link Engine} that made it. It is of no use to another engine, and has no way to
 * the key's bytes.
 */
public interface Key extends AutoCloseable {
    /** The size of a key. */
    int BYTES = 32;

    /** Wipes the key. Closing twice, or after the engine, does nothing. */
    @Override
    void close();
}
