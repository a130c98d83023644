package org.cloister.crypto.internal.enclave;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.cloister.crypto.Key;

/** A handle in one enclave's key table. */
final class NativeKey implements Key {
    private final Enclave enclave;
    private final long handle;
    private volatile boolean closed;

    NativeKey(Enclave enclave, byte[] handle) {
        this.enclave = enclave;
        this.handle = ByteBuffer.wrap(handle).getLong();
    }

    /** Every enclave counts its handles from 1, so one from elsewhere would name the wrong key. */
    static long handleIn(Enclave enclave, Key key) {
        if (!(Objects.requireNonNull(key) instanceof NativeKey ours) || !ours.enclave.equals(enclave)) {
            throw new IllegalStateException("the key belongs to another engine");
        }
        if (ours.closed || enclave.isClosed()) {
            throw new IllegalStateException(ours.closed ? "the key is closed" : "the engine is closed");
        }
        return ours.handle;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        try {
            // The only refusal is that another thread closed this key first.
            enclave.call(Operation.RELEASE, Operation.u64(handle));
        } catch (IllegalStateException e) {
            // An enclave that was closed or lost took its keys with it.
            if (!enclave.isClosed() && !(e instanceof EnclaveFailure)) {
                throw e;
            }
        }
        closed = true;
    }
}
