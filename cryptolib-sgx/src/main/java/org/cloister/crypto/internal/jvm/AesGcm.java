package org.cloister.crypto.internal.jvm;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-256-GCM under one key, for one thread. A box is a random nonce, the ciphertext and the tag. */
final class AesGcm {
    static final int NONCE_BYTES = 12;
    static final int TAG_BYTES = 16;
    private static final byte[] NONE = {};

    private final SecretKey key;
    private final SecureRandom random;
    private final Cipher cipher;

    AesGcm(byte[] key, SecureRandom random) {
        this.key = new SecretKeySpec(key, "AES");
        this.random = random;
        try {
            this.cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every JDK has AES-GCM", e);
        }
    }

    byte[] box(byte[] data) {
        byte[] box = new byte[NONCE_BYTES + data.length + TAG_BYTES];
        seal(NONE, ByteBuffer.wrap(data), ByteBuffer.wrap(box));
        return box;
    }

    Optional<byte[]> unbox(byte[] box) {
        if (box.length < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        byte[] data = new byte[box.length - NONCE_BYTES - TAG_BYTES];
        return open(NONE, ByteBuffer.wrap(box), ByteBuffer.wrap(data)) ? Optional.of(data) : Optional.empty();
    }

    /** Seals all that remains of {@code clear}. The caller sees to the room in {@code box}. */
    void seal(byte[] associated, ByteBuffer clear, ByteBuffer box) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            run(Cipher.ENCRYPT_MODE, nonce, associated, clear, box.put(nonce));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM could not seal", e);
        }
    }

    /** Opens all that remains of {@code box}, at least a nonce and a tag. The caller sees to the room in {@code clear}. */
    boolean open(byte[] associated, ByteBuffer box, ByteBuffer clear) {
        byte[] nonce = new byte[NONCE_BYTES];
        box.get(nonce);
        try {
            run(Cipher.DECRYPT_MODE, nonce, associated, box, clear);
            return true;
        } catch (AEADBadTagException e) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM could not open", e);
        }
    }

    private void run(int mode, byte[] nonce, byte[] associated, ByteBuffer input, ByteBuffer output)
            throws GeneralSecurityException {
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(associated);
        cipher.doFinal(input, output);
    }
}
