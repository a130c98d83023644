package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cloister.crypto.Engine.CHUNK_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.cryptor.ContentCipher;
import org.cloister.crypto.internal.cryptor.ContentKey;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.protect.Ledger;
import org.jspecify.annotations.Nullable;

/** A vault's content cipher, with the sizes that follow from it and the buffers that batches pass through. */
final class Contents {
    /** The data that is sealed or opened with one call into the engine. */
    static final int BATCH_BYTES = 32 * CHUNK_BYTES;
    /** A header counts chunks in 32 bits. */
    static final long MAX_SIZE = 0xFFFF_FFFFL * CHUNK_BYTES;

    private final ContentCipher cipher;
    private final @Nullable Ledger ledger;
    private final Queue<ByteBuffer> idleBuffers = new ConcurrentLinkedQueue<>();

    Contents(ContentCipher cipher, @Nullable Ledger ledger) {
        this.cipher = cipher;
        this.ledger = ledger;
    }

    /** That of a protected vault. */
    @Nullable
    Ledger ledger() {
        return ledger;
    }

    ContentCipher cipher() {
        return cipher;
    }

    static long chunksFor(long size) {
        return Math.ceilDiv(size, CHUNK_BYTES);
    }

    long offsetOf(long chunk) {
        return cipher.headerBytes() + chunk * sealedChunkBytes();
    }

    long lengthFor(long size) {
        return cipher.headerBytes() + size + chunksFor(size) * cipher.overheadBytes();
    }

    /** An empty last chunk passes here, since some of Cryptomator's writers leave one. Opening the file checks it. */
    boolean isPossibleLength(long length) {
        long tail = (length - cipher.headerBytes()) % sealedChunkBytes();
        return length >= cipher.headerBytes() && (tail == 0 || tail >= cipher.overheadBytes());
    }

    /** For an impossible length it counts a byte that cannot be read, so that damage never looks like an empty file. */
    long sizeFor(long length) {
        long body = Math.max(0, length - cipher.headerBytes());
        long tail = Math.max(0, body % sealedChunkBytes() - cipher.overheadBytes());
        return body / sealedChunkBytes() * CHUNK_BYTES + (isPossibleLength(length) ? tail : 1);
    }

    ContentKey openHeader(byte[] header, Path path) throws IOException {
        Optional<ContentKey> key;
        try {
            key = cipher.openHeader(header);
        } catch (CloisterException e) {
            throw new CloisterException(e.reason(), path + " cannot be read. " + e.getMessage(), e);
        }
        return key.orElseThrow(() -> Fault.BAD_HEADER.at(path));
    }

    /** A link's target or a folder's id, as a file of exactly one chunk. */
    byte[] sealSingleChunk(byte[] clear) throws IOException {
        try (ContentKey key = cipher.newKey()) {
            ByteBuffer file = ByteBuffer.allocate(cipher.headerBytes() + clear.length + cipher.overheadBytes());
            key.seal(0, ByteBuffer.wrap(clear), file.put(key.header(1)));
            return file.array();
        }
    }

    String readLink(Path payload, Path path) throws IOException {
        return openLink(readSingleChunk(payload, path), payload, path);
    }

    byte[] readSingleChunk(Path payload, Path path) throws IOException {
        return Disk.readSmall(payload, cipher.headerBytes() + sealedChunkBytes())
                .orElseThrow(() -> Fault.BAD_CONTENTS.at(path));
    }

    String openLink(byte[] file, Path payload, Path path) throws IOException {
        int headerBytes = cipher.headerBytes();
        if (file.length <= headerBytes + cipher.overheadBytes()) {
            throw Fault.cutShort(payload, path);
        }
        ByteBuffer clear = ByteBuffer.allocate(file.length - headerBytes - cipher.overheadBytes());
        try (ContentKey key = openHeader(Arrays.copyOf(file, headerBytes), path)) {
            if (key.leastChunks() > 1 || !key.open(0, ByteBuffer.wrap(file).position(headerBytes), clear)) {
                throw Fault.BAD_CONTENTS.at(path);
            }
        }
        String target = new String(clear.array(), UTF_8);
        if (target.indexOf('\0') >= 0) {
            throw Fault.damaged("no link can have its target").at(path);
        }
        return target;
    }

    /** A direct buffer that holds a batch, sealed or not. */
    Lease lease() {
        ByteBuffer idle = idleBuffers.poll();
        return new Lease(
                idle != null ? idle.clear() : ByteBuffer.allocateDirect(BATCH_BYTES / CHUNK_BYTES * sealedChunkBytes()),
                idleBuffers);
    }

    record Lease(ByteBuffer buffer, Queue<ByteBuffer> home) implements AutoCloseable {
        @Override
        public void close() {
            home.add(buffer);
        }
    }

    private int sealedChunkBytes() {
        return CHUNK_BYTES + cipher.overheadBytes();
    }
}
