package org.cloister.crypto.internal.cryptor;

import java.io.IOException;
import java.util.Optional;

/** How a vault seals the contents of its files. Implementations are safe to use from many threads. */
public interface ContentCipher {
    int headerBytes();

    /** What sealing adds to each chunk. */
    int overheadBytes();

    /** Throws, saying why, if nothing in the vault may be changed now. */
    void checkWritable() throws IOException;

    /** A content key that no file has had. */
    ContentKey newKey() throws IOException;

    /**
     * The content key in a stored header of {@link #headerBytes} bytes.
     *
     * @return empty if the header is damaged
     * @throws CloisterException if it needs a key that this reader lacks
     */
    Optional<ContentKey> openHeader(byte[] header) throws IOException;
}
