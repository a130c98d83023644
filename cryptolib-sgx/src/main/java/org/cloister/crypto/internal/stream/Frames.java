package org.cloister.crypto.internal.stream;

import static org.cloister.crypto.internal.stream.FrameCipher.MAX_DATA_BYTES;
import static org.cloister.crypto.internal.stream.FrameCipher.sealedSize;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;

/** The body of a sealed stream. A frame is its length and one batch of chunks; the last frame, and no other, is empty. */
public final class Frames {
    private Frames() {}

    /** Takes over the key. */
    public static void seal(Engine engine, Key key, InputStream in, OutputStream out) throws IOException {
        try (FrameCipher cipher = new FrameCipher(engine, key)) {
            byte[] data = new byte[MAX_DATA_BYTES];
            ByteBuffer sealed = ByteBuffer.allocate(Integer.BYTES + sealedSize(MAX_DATA_BYTES));
            int length;
            do {
                length = readSome(in, data);
                cipher.seal(ByteBuffer.wrap(data, 0, length), sealed.clear().putInt(length));
                out.write(sealed.array(), sealed.arrayOffset(), sealed.position());
                out.flush();
            } while (length > 0);
        }
    }

    /** Takes over the key. */
    public static void open(Engine engine, Key key, InputStream in, OutputStream out) throws IOException {
        try (FrameCipher cipher = new FrameCipher(engine, key)) {
            byte[] data = new byte[MAX_DATA_BYTES];
            byte[] sealed = new byte[sealedSize(MAX_DATA_BYTES)];
            long opened = 0;
            int length;
            do {
                readFully(in, sealed, 0, Integer.BYTES);
                length = ByteBuffer.wrap(sealed).getInt();
                if (length < 0 || length > MAX_DATA_BYTES) {
                    throw altered(opened);
                }
                readFully(in, sealed, 0, sealedSize(length));
                if (!cipher.open(ByteBuffer.wrap(sealed, 0, sealedSize(length)), ByteBuffer.wrap(data, 0, length))) {
                    throw altered(opened);
                }
                out.write(data, 0, length);
                out.flush();
                opened += length;
            } while (length > 0);
        }
        if (in.read() >= 0) {
            throw CloisterException.damaged(
                    "Something follows the end of the sealed data. If files were joined, unseal each by itself.");
        }
    }

    static void readFully(InputStream in, byte[] into, int offset, int length) throws IOException {
        if (in.readNBytes(into, offset, length) < length) {
            throw cutShort();
        }
    }

    static CloisterException cutShort() {
        return CloisterException.damaged("The sealed data is cut short. Get a complete copy.");
    }

    /** Waits for one byte at least, and returns 0 only at the end. */
    private static int readSome(InputStream in, byte[] into) throws IOException {
        int length;
        do {
            length = in.read(into);
        } while (length == 0);
        return Math.max(length, 0);
    }

    private static CloisterException altered(long opened) {
        return CloisterException.damaged(
                "The sealed data is damaged or out of order after its first " + opened + " bytes. Get another copy.");
    }
}
