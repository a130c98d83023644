package org.cloister.cli.internal.sealing;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.concurrent.atomic.AtomicLong;

/** A file or a pipe that is counted as it is read. A read that waits for data gives way to an interrupt. */
final class Source extends InputStream {
    private final InputStream in;
    private final AtomicLong count = new AtomicLong();

    Source(InputStream in) {
        this.in = in instanceof FileInputStream file ? Channels.newInputStream(file.getChannel()) : in;
    }

    /** The bytes read so far. Any thread may ask. */
    long count() {
        return count.get();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = in.read(bytes, offset, length);
        count.addAndGet(Math.max(read, 0));
        return read;
    }
}
