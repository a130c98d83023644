package org.cloister.vault.internal.protect;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Id;

/** The keys of one ledger. They follow from the vault's name key, so they are known to all who have ever had that. */
final class Secrets {
    private static final byte VERSION = 1;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int PREFIX_BYTES = 1 + NONCE_BYTES;
    static final int OVERHEAD_BYTES = PREFIX_BYTES + TAG_BYTES;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final HashFunction mac;

    Secrets(byte[] nameKey, Id era) {
        byte[] key = Hashing.hmacSha256(nameKey)
                .hashBytes(Context.of("ledger", era.bytes()).bytes())
                .asBytes();
        this.mac = Hashing.hmacSha256(key);
        Arrays.fill(key, (byte) 0);
    }

    Id hash(Context context) {
        return Id.of(mac.hashBytes(context.bytes()).asBytes());
    }

    /** The hash of the set that holds only this. */
    MultisetHash element(Context context) {
        return new MultisetHash(hash(context), 1);
    }

    /** Encrypts the contents of the file that has this label, under a key of that label's own. */
    byte[] seal(Context label, byte[] clear) {
        byte[] box = new byte[clear.length + OVERHEAD_BYTES];
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        ByteBuffer.wrap(box).put(VERSION).put(nonce);
        try {
            cipher(Cipher.ENCRYPT_MODE, label, box).doFinal(clear, 0, clear.length, box, PREFIX_BYTES);
            return box;
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JDK has AES-GCM", e);
        }
    }

    /** Empty if the box fails verification, or was not made for this label. */
    Optional<byte[]> open(Context label, byte[] box) {
        if (box.length < OVERHEAD_BYTES || box[0] != VERSION) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    cipher(Cipher.DECRYPT_MODE, label, box).doFinal(box, PREFIX_BYTES, box.length - PREFIX_BYTES));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JDK has AES-GCM", e);
        }
    }

    private Cipher cipher(int mode, Context label, byte[] box) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                new SecretKeySpec(hash(Context.of("ledger-key", label.bytes())).bytes(), "AES"),
                new GCMParameterSpec(TAG_BYTES * Byte.SIZE, box, 1, NONCE_BYTES));
        return cipher;
    }
}
