package org.cloister.crypto.internal.enclave;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.scheme.Authority;
import org.jspecify.annotations.Nullable;

/** One running core and its three ecalls. It admits no more callers than the core has threads for. */
final class Enclave implements AutoCloseable {
    /** {@code TCSNum} in {@code cloister.config.xml}. */
    private static final int SGX_THREADS = 8;

    /** Set while a thread is inside a call that has storage, from where SGX lets no call back in. */
    private static final ScopedValue<Enclave> SERVING = ScopedValue.newInstance();

    private final long number;
    private final Semaphore threads;
    private final RunCopies copies = new RunCopies();
    private volatile boolean closed;

    private Enclave(long number, int threads) {
        this.number = number;
        this.threads = new Semaphore(threads);
    }

    static Enclave software() {
        Natives.load();
        return new Enclave(Natives.openSoftware(), Integer.MAX_VALUE);
    }

    /** @param signedEnclave null if this build has none */
    static Enclave sgx(EngineKind kind, @Nullable Path signedEnclave) {
        Natives.load();
        Path loader = NativeFiles.loader(kind).orElse(null);
        if (loader == null || signedEnclave == null) {
            throw new EnclaveFailure("this copy was built without the Intel SGX SDK; use one built with SGX_SDK set");
        }
        // The SDK would report an empty file as a lack of memory.
        if (!Files.isRegularFile(signedEnclave) || signedEnclave.toFile().length() == 0) {
            throw new EnclaveFailure(
                    "the enclave file " + signedEnclave + " is missing or empty; restore it from a backup");
        }
        long number = Natives.openSgx(encode(loader), encode(signedEnclave), kind == EngineKind.SIMULATION);
        return new Enclave(number, SGX_THREADS);
    }

    /** Transforms what remains of one heap buffer into exactly what remains of another, and returns a status. */
    int chunks(ChunkCall call, long key, long firstChunk, ByteBuffer in, ByteBuffer out) {
        enter();
        try {
            return call.run(
                    number,
                    key,
                    firstChunk,
                    in.array(),
                    in.arrayOffset() + in.position(),
                    in.remaining(),
                    out.array(),
                    out.arrayOffset() + out.position(),
                    out.remaining());
        } finally {
            threads.release();
        }
    }

    Reply call(Operation operation, byte[]... arguments) {
        try {
            return exchange(operation, arguments, null);
        } catch (IOException e) {
            throw new AssertionError("only storage throws this", e);
        }
    }

    /** What {@code storage} throws comes out unchanged. It must not use this engine. */
    Reply call(Authority.Storage storage, Operation operation, byte[]... arguments) throws IOException {
        return exchange(operation, arguments, storage);
    }

    RunCopies copies() {
        return copies;
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        Natives.close(number);
    }

    private Reply exchange(Operation operation, byte[][] arguments, Authority.@Nullable Storage storage)
            throws IOException {
        byte[] request = operation.request(arguments);
        byte[] reply = new byte[operation.replyBytes()];
        enter();
        try {
            int result = storage == null
                    ? Natives.call(number, request, reply, null)
                    : ScopedValue.where(SERVING, this).call(() -> Natives.call(number, request, reply, storage));
            return Reply.parse(result, reply);
        } finally {
            threads.release();
            Arrays.fill(request, (byte) 0);
            Arrays.fill(reply, (byte) 0);
        }
    }

    private void enter() {
        if (SERVING.isBound() && SERVING.get().number == number) {
            throw new IllegalStateException("storage must not use the engine that it is serving");
        }
        threads.acquireUninterruptibly();
    }

    private static byte[] encode(Path path) {
        return path.toAbsolutePath().toString().getBytes(Charset.forName(System.getProperty("native.encoding")));
    }

    /** {@link Natives#sealChunks} or {@link Natives#openChunks}. */
    interface ChunkCall {
        int run(
                long enclave,
                long key,
                long firstChunk,
                byte[] in,
                int inOffset,
                int inSize,
                byte[] out,
                int outOffset,
                int outSize);
    }
}
