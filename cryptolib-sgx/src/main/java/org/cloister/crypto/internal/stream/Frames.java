package org.cloister.crypto.internal.stream;

import static org.cloister.crypto.Engine.CHUNK_BYTES;
import static org.cloister.crypto.Engine.OVERHEAD_BYTES;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;

/** The body of a sealed stream. A frame is its length and one batch of chunks; the last frame, and no other, is empty. */
public final class Frames {
    private static final int MAX_CHUNKS = 8;
    private static final int MAX_DATA_BYTES = MAX_CHUNKS * CHUNK_BYTES;

    private Frames() {}

    public static void seal(Engine engine, Key key, InputStream in, OutputStream out) throws IOException {
        byte[] data = new byte[MAX_DATA_BYTES];
        ByteBuffer sealed = ByteBuffer.allocate(Integer.BYTES + sealedSize(MAX_DATA_BYTES));
        long frame = 0;
        int length;
        do {
            length = readSome(in, data);
            sealed.clear().putInt(length);
            engine.sealChunks(key, firstChunk(frame++, length), ByteBuffer.wrap(data, 0, length), sealed);
            out.write(sealed.array(), sealed.arrayOffset(), sealed.position());
            out.flush();
        } while (length > 0);
    }

    public static void open(Engine engine, Key key, InputStream in, OutputStream out) throws IOException {
        byte[] data = new byte[MAX_DATA_BYTES];
        byte[] sealed = new byte[sealedSize(MAX_DATA_BYTES)];
        long frame = 0;
        long opened = 0;
        int length;
        do {
            readFully(in, sealed, 0, Integer.BYTES);
            length = ByteBuffer.wrap(sealed).getInt();
            if (length < 0 || length > MAX_DATA_BYTES) {
                throw altered(opened);
            }
            readFully(in, sealed, 0, sealedSize(length));
            ByteBuffer chunks = ByteBuffer.wrap(sealed, 0, sealedSize(length));
            if (!engine.openChunks(key, firstChunk(frame++, length), chunks, ByteBuffer.wrap(data))) {
                throw altered(opened);
            }
            out.write(data, 0, length);
            out.flush();
            opened += length;
        } while (length > 0);
        if (in.read() >= 0) {
            throw CloisterException.damaged(
                    "Something follows the end of the sealed data. If files were joined, unseal each by itself.");
        }
    }

    static void readFully(InputStream in, byte[] into, int offset, int length) throws IOException {
        if (in.readNBytes(into, offset, length) < length) {
            throw CloisterException.damaged("The sealed data is cut short. Get a complete copy.");
        }
    }

    /** Waits for one byte at least, and returns 0 only at the end. */
    private static int readSome(InputStream in, byte[] into) throws IOException {
        int length;
        do {
            length = in.read(into);
        } while (length == 0);
        return Math.max(length, 0);
    }

    /** A chunk's number says which frame it is in, how many chunks that has, and which of them it is. */
    private static long firstChunk(long frame, int length) {
        return (frame * MAX_CHUNKS + chunks(length) - 1) * MAX_CHUNKS;
    }

    private static int chunks(int length) {
        return Math.max(1, Math.ceilDiv(length, CHUNK_BYTES));
    }

    private static int sealedSize(int length) {
        return length + chunks(length) * OVERHEAD_BYTES;
    }

    private static CloisterException altered(long opened) {
        return CloisterException.damaged(
                "The sealed data is damaged or out of order after its first " + opened + " bytes. Get another copy.");
    }
}
