package org.cloister.team.internal.publish;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Writes many files a few at a time, so that their waits for the disk overlap. */
final class Overlapped {
    /** The writing of one. */
    interface Write {
        void of(byte[] record) throws IOException;
    }

    private static final int FEW = 64;
    private static final int AT_ONCE = 16;

    private Overlapped() {}

    /** No write is still under way when this returns or throws. */
    static void forEach(Collection<byte[]> records, Write write) throws IOException {
        if (records.size() <= FEW) {
            for (byte[] record : records) {
                write.of(record);
            }
            return;
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE)) {
            List<Future<Boolean>> writes = records.stream()
                    .map(record -> threads.submit(() -> {
                        write.of(record);
                        return true;
                    }))
                    .toList();
            for (Future<Boolean> each : writes) {
                Uninterruptibles.getUninterruptibly(each);
            }
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNull(e.getCause());
            Throwables.throwIfInstanceOf(cause, IOException.class);
            Throwables.throwIfUnchecked(cause);
            throw new IOException(cause);
        }
    }
}
