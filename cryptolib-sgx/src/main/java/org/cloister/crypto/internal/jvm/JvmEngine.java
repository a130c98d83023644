package org.cloister.crypto.internal.jvm;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Optional;
import org.bouncycastle.util.Arrays;
import org.cloister.crypto.Context;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;

/**
 * The members' engine in pure Java, and the second implementation that the native one is tested against.
 *
 * <p>It wipes its keys and what it derives from them. The copies that the JDK and BouncyCastle make are out of its
 * reach, and stay on the heap until that memory is used again.
 */
public final class JvmEngine implements Schemes {
    private static final int MAX_DATA_BYTES = 1024;
    private static final byte[] NONE = {};

    private final SecureRandom random = new SecureRandom();
    private final KeyTable keys = new KeyTable();

    public JvmEngine() {}

    @Override
    public EngineKind kind() {
        return EngineKind.JVM;
    }

    @Override
    public boolean isProtected() {
        return false;
    }

    @Override
    public Optional<Authority> authority() {
        return Optional.empty();
    }

    @Override
    public Key generate() {
        byte[] secret = new byte[Key.BYTES];
        random.nextBytes(secret);
        return keys.adopt(secret);
    }

    @Override
    public Key importKey(byte[] secret) {
        if (secret.length != Key.BYTES) {
            throw new IllegalArgumentException("a key is " + Key.BYTES + " bytes, not " + secret.length);
        }
        return keys.adopt(secret.clone());
    }

    @Override
    public Key derive(Key key, Context context) {
        return keys.adopt(kdf(key, "derive", context.bytes()).bytes());
    }

    @Override
    public byte[] commit(Key key, Context context) {
        return kdf(key, "commit", context.bytes()).bytes();
    }

    @Override
    public PublicKeys publicKeys(Key key) {
        try (Secret privateKey = kdf(key, "x25519", NONE);
                Secret seed = kdf(key, "ed25519", NONE)) {
            return new PublicKeys(
                    Arrays.concatenate(Hpke.publicKey(privateKey.bytes()), Signatures.publicKey(seed.bytes())));
        }
    }

    @Override
    public byte[] sign(Key key, byte[] message) {
        try (Secret seed = kdf(key, "ed25519", NONE)) {
            return Signatures.sign(seed.bytes(), message);
        }
    }

    @Override
    public byte[] wrap(Key wrappingKey, Context context, Key key) {
        try (Secret secret = keys.copyOf(key)) {
            return cipher(wrappingKey, "wrap", context.bytes()).box(secret.bytes());
        }
    }

    @Override
    public Optional<Key> unwrap(Key wrappingKey, Context context, byte[] wrapped) {
        AesGcm cipher = cipher(wrappingKey, "wrap", context.bytes());
        return wrapped.length == WRAPPED_BYTES ? cipher.unbox(wrapped).map(keys::adopt) : Optional.empty();
    }

    @Override
    public byte[] encrypt(Key key, Context context, byte[] data) {
        if (data.length > MAX_DATA_BYTES) {
            throw new IllegalArgumentException("at most " + MAX_DATA_BYTES + " bytes fit, not " + data.length);
        }
        return cipher(key, "encrypt", context.bytes()).box(data);
    }

    @Override
    public Optional<byte[]> decrypt(Key key, Context context, byte[] box) {
        AesGcm cipher = cipher(key, "encrypt", context.bytes());
        return box.length <= MAX_DATA_BYTES + OVERHEAD_BYTES ? cipher.unbox(box) : Optional.empty();
    }

    @Override
    public byte[] seal(PublicKeys recipient, Context context, Key key) {
        try (Secret secret = keys.copyOf(key)) {
            return Hpke.seal(recipient.sealingKey(), context.bytes(), NONE, secret.bytes());
        }
    }

    @Override
    public Optional<Key> unseal(Key recipient, Context context, byte[] sealed) {
        return unseal(recipient, context, sealed, Key.BYTES).map(keys::adopt);
    }

    @Override
    public Optional<Key> openBroadcast(Key device, Context userKeyContext, byte[] sealedUserKey, Broadcast broadcast) {
        return unseal(device, userKeyContext, sealedUserKey, Ibbe.USER_KEY_BYTES)
                .flatMap(unsealed -> {
                    try (Secret userKey = new Secret(unsealed)) {
                        return Ibbe.decrypt(userKey.bytes(), broadcast);
                    }
                })
                .map(keys::adopt);
    }

    @Override
    public byte[] sealToTerms(AttributeEpoch epoch, Terms terms, Context context, Key key) {
        try (Secret secret = keys.copyOf(key)) {
            return new Abe(epoch, terms, context, random).seal(secret.bytes());
        } catch (InvalidInputException e) {
            throw new IllegalArgumentException("the epoch's public key is not valid", e);
        }
    }

    @Override
    public Optional<Key> unsealWithTerms(
            AttributeKey userKey, AttributeEpoch epoch, Terms terms, Context context, byte[] sealed) {
        int length = Math.max(0, userKey.sealed().length - Hpke.OVERHEAD_BYTES);
        return unseal(userKey.holder(), userKey.context(), userKey.sealed(), length)
                .flatMap(unsealed -> {
                    try (Secret secret = new Secret(unsealed)) {
                        return Optional.of(new Abe(epoch, terms, context, random).unseal(secret.bytes(), sealed));
                    } catch (InvalidInputException e) {
                        return Optional.empty();
                    }
                })
                .map(keys::adopt);
    }

    @Override
    public void sealChunks(Key contentKey, long firstChunk, ByteBuffer clear, ByteBuffer sealed) {
        Chunks.seal(cipher(contentKey, "chunks", NONE), firstChunk, clear, sealed);
    }

    @Override
    public boolean openChunks(Key contentKey, long firstChunk, ByteBuffer sealed, ByteBuffer clear) {
        return Chunks.open(cipher(contentKey, "chunks", NONE), firstChunk, sealed, clear);
    }

    @Override
    public void close() {
        keys.close();
    }

    private Optional<byte[]> unseal(Key recipient, Context context, byte[] sealed, int length) {
        try (Secret privateKey = kdf(recipient, "x25519", NONE)) {
            return sealed.length == length + Hpke.OVERHEAD_BYTES
                    ? Hpke.open(privateKey.bytes(), context.bytes(), NONE, sealed)
                    : Optional.empty();
        }
    }

    private AesGcm cipher(Key key, String use, byte[] context) {
        try (Secret aesKey = kdf(key, use, context)) {
            return new AesGcm(aesKey.bytes(), random);
        }
    }

    private Secret kdf(Key key, String use, byte[] context) {
        try (Secret secret = keys.copyOf(key)) {
            return Hkdf.kdf(secret, use, context, Key.BYTES);
        }
    }
}
