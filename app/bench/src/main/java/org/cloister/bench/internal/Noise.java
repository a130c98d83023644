package org.cloister.bench.internal;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Random;

/** An endless run of seeded bytes, which costs next to nothing to write or to compare with. For one thread. */
public final class Noise {
    private static final int PIECE = 1 << 20;
    /** A prime, so that a block that comes back from the wrong place is noticed. */
    private static final int PERIOD = 1_000_003;

    private final ByteBuffer bytes = ByteBuffer.allocateDirect(PERIOD + PIECE);
    private final ByteBuffer received = ByteBuffer.allocateDirect(PIECE);

    public Noise(long seed) {
        byte[] period = new byte[PERIOD];
        new Random(seed).nextBytes(period);
        while (bytes.hasRemaining()) {
            bytes.put(period, 0, Math.min(PERIOD, bytes.remaining()));
        }
    }

    /** Makes a file of the bytes that start at {@code from}. */
    public void create(Path file, long from, long size, boolean sync) throws IOException {
        try (FileChannel out = FileChannel.open(file, CREATE_NEW, WRITE)) {
            for (long at = 0; at < size; at += PIECE) {
                write(out, at, from + at, (int) Math.min(PIECE, size - at));
            }
            if (sync) {
                out.force(true);
            }
        }
    }

    /** Fails unless the file is as {@link #create} would make it. */
    public void check(Path file, long from, long size) throws IOException {
        try (FileChannel in = FileChannel.open(file, READ)) {
            for (long at = 0; at < size; at += PIECE) {
                check(in, at, from + at, (int) Math.min(PIECE, size - at));
            }
            if (in.read(received.clear(), size) > 0) {
                throw new IOException("A file came back longer than it was written.");
            }
        }
    }

    public void write(FileChannel out, long position, long from, int size) throws IOException {
        for (ByteBuffer piece = piece(from, size); piece.hasRemaining(); ) {
            out.write(piece, position + piece.position());
        }
    }

    public void check(FileChannel in, long position, long from, int size) throws IOException {
        received.clear().limit(size);
        int count = 0;
        while (received.hasRemaining() && count >= 0) {
            count = in.read(received, position + received.position());
        }
        if (!received.flip().equals(piece(from, size))) {
            throw new IOException("A file came back with other bytes than were written, from " + position + " on.");
        }
    }

    private ByteBuffer piece(long from, int size) {
        return bytes.slice((int) (from % PERIOD), size);
    }
}
