package org.cloister.bench.internal.policy;

import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file to read, which weighs the live heap when it is opened, and again as its last bytes are taken. */
final class HeapGauge extends FilterInputStream {
    private final long before = liveBytes();
    private long left;
    private long growth;

    HeapGauge(Path file) throws IOException {
        super(Files.newInputStream(file));
        left = Files.size(file);
    }

    long growth() {
        return growth;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        if (count > 0) {
            left -= count;
            growth = left == 0 ? liveBytes() - before : growth;
        }
        return count;
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
