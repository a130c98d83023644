package org.cloister.crypto.internal.enclave;

import java.util.Arrays;
import java.util.Optional;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.Terms;

/**
 * What only the benchmarks ask of a native engine: the wraps of their hybrid baseline, attribute keys that belong to no
 * team, a pairing, and its use of memory.
 */
public final class Instruments {
    public static final int PUBLIC_KEY_BYTES = 32;
    public static final int WRAP_BYTES = 48;

    private static final int MOST_IN_A_CALL = 64;
    private static final byte[] WRAP = {0};
    private static final byte[] UNWRAP = {1};

    private final Enclave enclave;

    /** The engine must be a native one. */
    public Instruments(Engine engine) {
        this.enclave = ((NativeEngine) engine).enclave();
    }

    /** The X25519 key under which the baseline knows a sender or a recipient. */
    public byte[] publicKey(Key party) {
        return enclave.call(Operation.HYBRID, WRAP, handle(party), handle(party), new byte[0])
                .value();
    }

    /** Returns a wrap for each public key, likewise end to end. A sender must never wrap two different keys. */
    public byte[] wrap(Key sender, Key key, byte[] recipients) {
        int count = recipients.length / PUBLIC_KEY_BYTES;
        byte[] wraps = new byte[count * WRAP_BYTES];
        for (int from = 0; from < count; from += MOST_IN_A_CALL) {
            int to = Math.min(count, from + MOST_IN_A_CALL);
            byte[] some = Arrays.copyOfRange(recipients, from * PUBLIC_KEY_BYTES, to * PUBLIC_KEY_BYTES);
            byte[] value = enclave.call(Operation.HYBRID, WRAP, handle(sender), handle(key), some)
                    .value();
            System.arraycopy(value, PUBLIC_KEY_BYTES, wraps, from * WRAP_BYTES, (to - from) * WRAP_BYTES);
        }
        return wraps;
    }

    public Optional<Key> unwrap(Key recipient, byte[] sender, byte[] wrap) {
        return enclave.call(Operation.HYBRID, UNWRAP, handle(recipient), sender, wrap)
                .opened()
                .map(handle -> new NativeKey(enclave, handle));
    }

    /** The public key of the throwaway attribute epoch that {@code master} stands for. */
    public byte[] epochKey(Key master) {
        return enclave.call(Operation.TRIAL_EPOCH, handle(master)).value();
    }

    /** Makes a user's key of that epoch as the authority does, and seals it to a device. */
    public byte[] issue(Key master, Terms terms, PublicKeys device, Context context) {
        return enclave.call(Operation.TRIAL_KEY, handle(master), terms.bytes(), device.sealingKey(), context.bytes())
                .value();
    }

    /** Pairs the two generators, with the final exponentiation. */
    public void pair() {
        enclave.call(Operation.PAIR).value();
    }

    /** The most bytes by which the {@code software} engine's heap has grown on this thread since the last call. */
    public long takeHeapPeak() {
        return Natives.takeHeapPeak();
    }

    private byte[] handle(Key key) {
        return Operation.u64(NativeKey.handleIn(enclave, key));
    }
}
