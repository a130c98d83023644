package org.cloister.crypto.internal.cryptor;

import static org.cloister.crypto.Engine.CHUNK_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import javax.security.auth.DestroyFailedException;
import javax.security.auth.Destroyable;
import org.cloister.crypto.internal.record.Id;
import org.cryptomator.cryptolib.api.AuthenticationFailedException;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.FileContentCryptor;
import org.cryptomator.cryptolib.api.FileHeader;
import org.cryptomator.cryptolib.api.FileHeaderCryptor;

/** Cryptomator's own file contents, in either cipher, sealed and opened by stock CryptoLib. */
public final class StockCipher implements ContentCipher {
    private final FileHeaderCryptor headers;
    private final FileContentCryptor chunks;
    private final WriteCheck writeCheck;
    private final boolean legacy;

    /** Asked before every change and every batch. */
    @FunctionalInterface
    public interface WriteCheck {
        /** Throws, saying why, if nothing may be written. */
        void run() throws IOException;
    }

    public StockCipher(Cryptor cryptor, WriteCheck writeCheck) {
        this(cryptor, writeCheck, false);
    }

    private StockCipher(Cryptor cryptor, WriteCheck writeCheck, boolean legacy) {
        this.headers = cryptor.fileHeaderCryptor();
        this.chunks = cryptor.fileContentCryptor();
        this.writeCheck = writeCheck;
        this.legacy = legacy;
    }

    /** For files from before a conversion. Removed members know their keys, so none is ever fresh. */
    static StockCipher legacy(Cryptor cryptor) {
        return new StockCipher(cryptor, () -> {}, true);
    }

    @Override
    public int headerBytes() {
        return headers.headerSize();
    }

    @Override
    public int overheadBytes() {
        return chunks.ciphertextChunkSize() - CHUNK_BYTES;
    }

    @Override
    public void checkWritable() throws IOException {
        writeCheck.run();
    }

    @Override
    public ContentKey newKey() throws IOException {
        checkWritable();
        return new StockKey(headers.create());
    }

    @Override
    public Optional<ContentKey> openHeader(byte[] header) {
        try {
            return Optional.of(new StockKey(headers.decryptHeader(ByteBuffer.wrap(header))));
        } catch (AuthenticationFailedException e) {
            return Optional.empty();
        }
    }

    private final class StockKey implements ContentKey {
        private final FileHeader header;

        StockKey(FileHeader header) {
            this.header = header;
        }

        @Override
        public boolean isFresh() throws IOException {
            checkWritable();
            return !legacy;
        }

        @Override
        public boolean countsChunks() {
            return false;
        }

        @Override
        public long leastChunks() {
            return 0;
        }

        @Override
        public Id fingerprint() {
            return Id.hash(header(0));
        }

        @Override
        public byte[] header(long leastChunks) {
            byte[] bytes = new byte[headerBytes()];
            headers.encryptHeader(header).get(bytes);
            return bytes;
        }

        @Override
        public void seal(long firstChunk, ByteBuffer clear, ByteBuffer sealed) {
            long number = firstChunk;
            do {
                ByteBuffer chunk = take(clear, CHUNK_BYTES);
                if (sealed.remaining() < chunks.ciphertextChunkSize()) {
                    sealed.put(chunks.encryptChunk(chunk, number++, header));
                } else {
                    // SIV_CTRMAC authenticates its output buffer from index 0, so each chunk needs its own slice.
                    ByteBuffer slice = sealed.slice();
                    chunks.encryptChunk(chunk, slice, number++, header);
                    sealed.position(sealed.position() + slice.position());
                }
            } while (clear.hasRemaining());
        }

        @Override
        public boolean open(long firstChunk, ByteBuffer sealed, ByteBuffer clear) {
            ByteBuffer in = sealed.duplicate();
            ByteBuffer out = clear.duplicate();
            long number = firstChunk;
            try {
                do {
                    ByteBuffer chunk = take(in, chunks.ciphertextChunkSize());
                    if (chunk.remaining() < overheadBytes()) {
                        return false;
                    } else if (out.remaining() < CHUNK_BYTES) {
                        out.put(chunks.decryptChunk(chunk, number++, header, true));
                    } else {
                        chunks.decryptChunk(chunk, out, number++, header, true);
                    }
                } while (in.hasRemaining());
            } catch (AuthenticationFailedException e) {
                return false;
            }
            sealed.position(in.position());
            clear.position(out.position());
            return true;
        }

        @Override
        public void close() {
            try {
                ((Destroyable) header).destroy();
            } catch (DestroyFailedException e) {
                throw new AssertionError("CryptoLib's headers can always be wiped", e);
            }
        }
    }

    private static ByteBuffer take(ByteBuffer buffer, int atMost) {
        ByteBuffer taken = buffer.slice(buffer.position(), Math.min(atMost, buffer.remaining()));
        buffer.position(buffer.position() + taken.remaining());
        return taken;
    }
}
