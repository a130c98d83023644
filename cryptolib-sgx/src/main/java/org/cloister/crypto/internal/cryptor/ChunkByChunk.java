package org.cloister.crypto.internal.cryptor;

import static org.cloister.crypto.Engine.CHUNK_BYTES;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.cloister.crypto.CloisterException;
import org.cryptomator.cryptolib.api.AuthenticationFailedException;
import org.cryptomator.cryptolib.api.FileContentCryptor;
import org.cryptomator.cryptolib.api.FileHeader;
import org.cryptomator.cryptolib.api.FileHeaderCryptor;

/** A {@link ContentCipher} behind CryptoLib's interfaces, whose refusals have to be unchecked. */
final class ChunkByChunk implements FileHeaderCryptor, FileContentCryptor {
    private final ContentCipher cipher;

    ChunkByChunk(ContentCipher cipher) {
        this.cipher = cipher;
    }

    @Override
    public FileHeader create() {
        try (ContentKey key = cipher.newKey()) {
            return new Header(key.header(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int headerSize() {
        return cipher.headerBytes();
    }

    @Override
    public ByteBuffer encryptHeader(FileHeader header) {
        return ByteBuffer.wrap(((Header) header).bytes.clone());
    }

    @Override
    public FileHeader decryptHeader(ByteBuffer stored) {
        byte[] bytes = new byte[headerSize()];
        stored.duplicate().get(bytes);
        Header header = new Header(bytes);
        keyOf(header).close();
        return header;
    }

    @Override
    public boolean canSkipAuthentication() {
        return false;
    }

    @Override
    public int cleartextChunkSize() {
        return CHUNK_BYTES;
    }

    @Override
    public int ciphertextChunkSize() {
        return CHUNK_BYTES + cipher.overheadBytes();
    }

    @Override
    public ByteBuffer encryptChunk(ByteBuffer clear, long number, FileHeader header) {
        ByteBuffer sealed = ByteBuffer.allocate(ciphertextChunkSize());
        encryptChunk(clear, sealed, number, header);
        return sealed.flip();
    }

    @Override
    public void encryptChunk(ByteBuffer clear, ByteBuffer sealed, long number, FileHeader header) {
        try (ContentKey key = keyOf(header)) {
            if (!key.isFresh()) {
                throw CloisterException.noAccess(
                        "This file's key is known to a removed member. Write a new file instead.");
            }
            key.seal(number, clear, sealed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public ByteBuffer decryptChunk(ByteBuffer sealed, long number, FileHeader header, boolean authenticate) {
        ByteBuffer clear = ByteBuffer.allocate(CHUNK_BYTES);
        decryptChunk(sealed, clear, number, header, authenticate);
        return clear.flip();
    }

    @Override
    public void decryptChunk(
            ByteBuffer sealed, ByteBuffer clear, long number, FileHeader header, boolean authenticate) {
        try (ContentKey key = keyOf(header)) {
            if (!key.open(number, sealed, clear)) {
                throw new AuthenticationFailedException("Chunk " + number + " is damaged.");
            }
        }
    }

    private ContentKey keyOf(FileHeader header) {
        try {
            return cipher.openHeader(((Header) header).bytes)
                    .orElseThrow(() -> new AuthenticationFailedException("The header is damaged."));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** CryptoFS never closes a header, so this holds the stored bytes and no handle. */
    @SuppressWarnings("deprecation")
    private static final class Header implements FileHeader {
        private final byte[] bytes;

        Header(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long getReserved() {
            throw new UnsupportedOperationException("an sgx header has no reserved field");
        }

        @Override
        public void setReserved(long reserved) {
            throw new UnsupportedOperationException("an sgx header has no reserved field");
        }
    }
}
