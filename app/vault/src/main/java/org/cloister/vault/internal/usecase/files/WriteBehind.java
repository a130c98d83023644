package org.cloister.vault.internal.usecase.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.vault.internal.disk.Writeback;
import org.jspecify.annotations.Nullable;

/**
 * Gathers bytes into batches, and writes each on a second thread while the caller makes the next. A small file needs no
 * thread. Only {@link #finish} says that all was written; closing just waits until nothing is being written.
 */
final class WriteBehind extends OutputStream {
    private static final int BATCH_BYTES = 1 << 20;

    private final WritableByteChannel channel;
    private final Writeback writeback;
    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private ByteBuffer filling = ByteBuffer.allocateDirect(BATCH_BYTES);
    /** Gives its batch back when that is written. */
    private @Nullable Future<ByteBuffer> writing;

    /** Neither is closed with it. */
    WriteBehind(WritableByteChannel channel, Writeback writeback) {
        this.channel = channel;
        this.writeback = writeback;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, filling.remaining());
            filling.put(bytes, offset + done, count);
            done += count;
            if (!filling.hasRemaining()) {
                ByteBuffer full = filling;
                filling = writing == null ? ByteBuffer.allocateDirect(BATCH_BYTES) : Pump.await(writing);
                writing = writer.submit(() -> drain(full));
            }
        }
    }

    void finish() throws IOException {
        if (writing != null) {
            Pump.await(writing);
        }
        drain(filling);
    }

    @Override
    public void close() {
        writer.close();
    }

    private ByteBuffer drain(ByteBuffer batch) throws IOException {
        for (batch.flip(); batch.hasRemaining(); ) {
            writeback.wrote(channel.write(batch));
        }
        return batch.clear();
    }
}
