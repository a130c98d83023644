package org.cloister.crypto.internal.enclave;

import java.nio.file.Path;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** libsodium's Argon2id, on the host. A JVM that has just started takes several times as long for the same work. */
public final class NativeArgon2 {
    private static final boolean LOADED =
            NativeFiles.argon2().filter(NativeArgon2::load).isPresent();

    private NativeArgon2() {}

    /** Fills {@code key}, or returns false: the library is not built, or does not offer these parameters. */
    public static boolean derive(Argon2Parameters parameters, byte[] password, byte[] key) {
        return LOADED
                && parameters.getType() == Argon2Parameters.ARGON2_id
                && parameters.getVersion() == Argon2Parameters.ARGON2_VERSION_13
                && parameters.getLanes() == 1
                && parameters.getSecret() == null
                && parameters.getAdditional() == null
                && argon2id(password, parameters.getSalt(), parameters.getMemory(), parameters.getIterations(), key);
    }

    @SuppressWarnings("restricted")
    private static boolean load(Path library) {
        try {
            System.load(library.toString());
            return true;
        } catch (LinkageError | IllegalCallerException e) {
            return false;
        }
    }

    private static native boolean argon2id(byte[] password, byte[] salt, int kibibytes, int passes, byte[] key);
}
