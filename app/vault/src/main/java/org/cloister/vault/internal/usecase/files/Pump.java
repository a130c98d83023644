package org.cloister.vault.internal.usecase.files;

import static org.cloister.vault.internal.fs.VaultFileSystem.BATCH_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Moves one file after another, a batch at a time. A large one is read ahead on a second thread. */
final class Pump {
    private static final int BATCHES_AHEAD = 4;

    /** Takes all that remains of a batch, on the caller's thread, and does not keep it. */
    interface Sink {
        void accept(ByteBuffer batch) throws IOException;
    }

    private final ByteBuffer[] batches = new ByteBuffer[BATCHES_AHEAD];
    private final Tally tally;

    Pump(Tally tally) {
        this.tally = tally;
    }

    /** Reads to the end, whatever size was expected. Nothing is being read any more when it returns or throws. */
    void run(ReadableByteChannel in, long expectedSize, Sink sink) throws IOException {
        if (expectedSize > (long) BATCHES_AHEAD * BATCH_BYTES) {
            readAhead(in, sink);
        } else {
            for (ByteBuffer batch = batch(0); fill(batch, in).hasRemaining(); ) {
                pass(batch, sink);
            }
        }
    }

    private void readAhead(ReadableByteChannel in, Sink sink) throws IOException {
        Queue<Future<ByteBuffer>> reads = new ArrayDeque<>();
        try (ExecutorService reader = Executors.newSingleThreadExecutor()) {
            try {
                for (int i = 0; i < BATCHES_AHEAD; i++) {
                    ByteBuffer empty = batch(i);
                    reads.add(reader.submit(() -> fill(empty, in)));
                }
                while (true) {
                    ByteBuffer batch = await(reads.remove());
                    if (!batch.hasRemaining()) {
                        return;
                    }
                    pass(batch, sink);
                    reads.add(reader.submit(() -> fill(batch, in)));
                }
            } finally {
                reads.forEach(read -> read.cancel(false));
            }
        }
    }

    private void pass(ByteBuffer batch, Sink sink) throws IOException {
        int count = batch.remaining();
        sink.accept(batch);
        tally.advance(count);
    }

    private ByteBuffer batch(int number) {
        if (batches[number] == null) {
            batches[number] = ByteBuffer.allocateDirect(BATCH_BYTES);
        }
        return batches[number];
    }

    private static ByteBuffer fill(ByteBuffer batch, ReadableByteChannel in) throws IOException {
        in.read(batch.clear());
        return batch.flip();
    }

    /** The batch that another thread has read or written, or that thread's failure. */
    static ByteBuffer await(Future<ByteBuffer> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Tally.cancelled();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw new IllegalStateException(e.getCause());
        }
    }
}
