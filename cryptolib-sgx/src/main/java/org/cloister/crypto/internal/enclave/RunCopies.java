package org.cloister.crypto.internal.enclave;

import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The arrays that runs of chunks are copied through. They are used again, since new ones are never in the processor's cache. */
final class RunCopies {
    private final Queue<Lease> idle = new ConcurrentLinkedQueue<>();

    /** Each of the two holds a run, sealed or not. They still have their last user's bytes. */
    record Lease(ByteBuffer source, ByteBuffer target, Queue<Lease> home) implements AutoCloseable {
        @Override
        public void close() {
            home.add(this);
        }
    }

    Lease lease() {
        Lease lease = idle.poll();
        return lease != null
                ? lease
                : new Lease(ByteBuffer.allocate(ChunkRuns.RUN_BYTES), ByteBuffer.allocate(ChunkRuns.RUN_BYTES), idle);
    }
}
