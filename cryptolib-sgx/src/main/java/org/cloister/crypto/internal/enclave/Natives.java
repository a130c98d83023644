package org.cloister.crypto.internal.enclave;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.crypto.internal.scheme.Authority;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@code native/sgxlib}. They check their own arguments, and throw {@link EnclaveFailure} if the SGX
 * run-time fails. An enclave is named by a number that is never reused; a closed one throws {@link
 * IllegalStateException}.
 */
final class Natives {
    private static final String REMEDY =
            "on Linux x86-64, install a package made for this system, or in a checkout run scripts/build --force";

    private Natives() {}

    /** Call before any other method. Loading again does nothing. */
    @SuppressWarnings("restricted")
    static void load() {
        Path bridge = NativeFiles.bridge().orElseThrow(Natives::missing);
        try {
            System.load(bridge.toString());
        } catch (LinkageError | IllegalCallerException e) {
            throw new EnclaveFailure("the native library does not load (" + e.getMessage() + "); " + REMEDY);
        }
    }

    private static EnclaveFailure missing() {
        String folder = System.getProperty(NativeFiles.PROPERTY);
        return new EnclaveFailure(
                folder == null
                        ? "it needs the native library of Cloister for Linux on x86-64, and -D" + NativeFiles.PROPERTY
                                + " names none"
                        : "the native library is not in " + folder + "; " + REMEDY);
    }

    static native long openSoftware();

    /** Both paths are in the file system's encoding. */
    static native long openSgx(byte[] loader, byte[] signedEnclave, boolean simulated);

    /** Calls in progress finish first. Closing again does nothing. */
    static native void close(long enclave);

    /** The most bytes by which the library's heap has grown on this thread since the last call. */
    static native long takeHeapPeak();

    /** Returns a status. The ranges must not overlap. */
    static native int sealChunks(
            long enclave,
            long key,
            long firstChunk,
            byte[] in,
            int inOffset,
            int inSize,
            byte[] out,
            int outOffset,
            int outSize);

    /** As {@link #sealChunks}. */
    static native int openChunks(
            long enclave,
            long key,
            long firstChunk,
            byte[] in,
            int inOffset,
            int inSize,
            byte[] out,
            int outOffset,
            int outSize);

    /** Returns the reply's size, or a status negated. Throws whatever {@code storage} throws. */
    static native int call(long enclave, byte[] request, byte[] reply, Authority.@Nullable Storage storage)
            throws IOException;
}
