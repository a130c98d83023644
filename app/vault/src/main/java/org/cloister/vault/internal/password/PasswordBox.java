package org.cloister.vault.internal.password;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;

/** A key under a password, by Argon2id. Its stored costs are bounded both ways before any work is done. */
public final class PasswordBox {
    private static final int SALT_BYTES = 16;
    private static final int COSTS_BYTES = 2 * Integer.BYTES + 1 + SALT_BYTES;

    public static final int BYTES = COSTS_BYTES + Key.BYTES + Engine.OVERHEAD_BYTES;

    private record Costs(int kibibytes, int passes, int lanes) {
        /** RFC 9106's choice for machines with little memory, in the one lane that libsodium offers. */
        static final Costs USUAL = new Costs(64 * 1024, 3, 1);

        static final Costs FLOOR = new Costs(19 * 1024, 2, 1);
        static final Costs CEILING = new Costs(512 * 1024, 16, 16);

        boolean isAtLeast(Costs other) {
            return kibibytes >= other.kibibytes && passes >= other.passes && lanes >= other.lanes;
        }
    }

    private PasswordBox() {}

    /** The purpose is bound in, so that the box opens nowhere else. */
    public static byte[] seal(Engine engine, Stretch stretch, SecretBytes password, byte[] purpose, SecretBytes key)
            throws CloisterException {
        byte[] salt = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        byte[] costs = ByteBuffer.allocate(COSTS_BYTES)
                .putInt(Costs.USUAL.kibibytes())
                .putInt(Costs.USUAL.passes())
                .put((byte) Costs.USUAL.lanes())
                .put(salt)
                .array();
        try (Key stretched = stretch(engine, stretch, password, costs)) {
            byte[] sealed = engine.encrypt(stretched, context(purpose, costs), key.expose());
            return ByteBuffer.allocate(BYTES).put(costs).put(sealed).array();
        }
    }

    /** Empty if the password is wrong. The box has {@link #BYTES} bytes. */
    public static Optional<SecretBytes> open(
            Engine engine, Stretch stretch, SecretBytes password, byte[] purpose, byte[] box) throws CloisterException {
        byte[] costs = Arrays.copyOf(box, COSTS_BYTES);
        try (Key stretched = stretch(engine, stretch, password, costs)) {
            return engine.decrypt(stretched, context(purpose, costs), Arrays.copyOfRange(box, COSTS_BYTES, BYTES))
                    .map(SecretBytes::new);
        }
    }

    static Argon2Parameters.Builder argon2id(int kibibytes, int passes, int lanes) {
        return new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(kibibytes)
                .withIterations(passes)
                .withParallelism(lanes);
    }

    private static Key stretch(Engine engine, Stretch stretch, SecretBytes password, byte[] stored)
            throws CloisterException {
        ByteBuffer in = ByteBuffer.wrap(stored);
        Costs costs = new Costs(in.getInt(), in.getInt(), in.get());
        if (!costs.isAtLeast(Costs.FLOOR) || !Costs.CEILING.isAtLeast(costs)) {
            throw CloisterException.damaged(
                    "A key file asks for password costs outside Cloister's limits. Restore it from a backup.");
        }
        Argon2Parameters parameters = argon2id(costs.kibibytes(), costs.passes(), costs.lanes())
                .withSalt(Arrays.copyOfRange(stored, in.position(), COSTS_BYTES))
                .build();
        try (SecretBytes stretched = new SecretBytes(new byte[Key.BYTES])) {
            stretch.derive(parameters, password.expose(), stretched.expose());
            return engine.importKey(stretched.expose());
        }
    }

    private static Context context(byte[] purpose, byte[] costs) {
        return Context.of("password", purpose, costs);
    }
}
