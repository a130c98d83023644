package org.cloister.crypto.internal.enclave;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;

/** The C++ core as an engine: {@code hardware}, {@code simulation} or {@code software}. */
public final class NativeEngine implements Schemes {
    /** How the core describes SGX hardware outside debug mode. */
    private static final byte PROTECTED = 1;

    private final EngineKind kind;
    private final Enclave enclave;
    private final boolean isProtected;

    private NativeEngine(EngineKind kind, Enclave enclave) {
        this.kind = kind;
        this.enclave = enclave;
        // A simulated enclave is whatever its file says, so its word alone is not enough.
        this.isProtected =
                kind == EngineKind.HARDWARE && enclave.call(Operation.DESCRIBE).value()[0] == PROTECTED;
    }

    /**
     * Opens {@code hardware} or {@code simulation} on another enclave than this build's, such as the one that sealed an
     * authority. In simulation that file runs with all of this process's rights, so it must come from the profile.
     *
     * @throws CloisterException saying why this engine is unavailable, or what is wrong with the file
     */
    public static Engine openEnclave(EngineKind kind, Path signedEnclave) throws CloisterException {
        if (!NativeFiles.isEnclave(kind)) {
            throw new IllegalArgumentException("the " + kind + " engine has no enclave file");
        }
        return open(kind, Optional.of(signedEnclave));
    }

    /** Starts a core. {@code signedEnclave} is empty for {@code software}, and where the build has none. */
    public static Engine open(EngineKind kind, Optional<Path> signedEnclave) throws CloisterException {
        try {
            return new NativeEngine(
                    kind,
                    NativeFiles.isEnclave(kind) ? Enclave.sgx(kind, signedEnclave.orElse(null)) : Enclave.software());
        } catch (EnclaveFailure e) {
            throw new CloisterException(
                    CloisterException.Reason.UNSUPPORTED,
                    "The " + kind + " engine is unavailable: " + e.clause() + ".",
                    e);
        }
    }

    @Override
    public EngineKind kind() {
        return kind;
    }

    @Override
    public boolean isProtected() {
        return isProtected;
    }

    @Override
    public Optional<Authority> authority() {
        return Optional.of(new NativeAuthority(enclave, kind));
    }

    @Override
    public Key generate() {
        return key(enclave.call(Operation.GENERATE).value());
    }

    @Override
    public Key importKey(byte[] secret) {
        return key(enclave.call(Operation.IMPORT, secret).value());
    }

    @Override
    public Key derive(Key key, Context context) {
        return key(enclave.call(Operation.DERIVE, handle(key), context.bytes()).value());
    }

    @Override
    public byte[] commit(Key key, Context context) {
        return enclave.call(Operation.COMMIT, handle(key), context.bytes()).value();
    }

    @Override
    public PublicKeys publicKeys(Key key) {
        return new PublicKeys(enclave.call(Operation.PUBLIC_KEYS, handle(key)).value());
    }

    @Override
    public byte[] sign(Key key, byte[] message) {
        return enclave.call(Operation.SIGN, handle(key), message).value();
    }

    @Override
    public byte[] wrap(Key wrappingKey, Context context, Key key) {
        return enclave.call(Operation.WRAP, handle(wrappingKey), context.bytes(), handle(key))
                .value();
    }

    @Override
    public Optional<Key> unwrap(Key wrappingKey, Context context, byte[] wrapped) {
        return enclave.call(Operation.UNWRAP, handle(wrappingKey), context.bytes(), wrapped)
                .opened()
                .map(this::key);
    }

    @Override
    public byte[] encrypt(Key key, Context context, byte[] data) {
        return enclave.call(Operation.ENCRYPT, handle(key), context.bytes(), data)
                .value();
    }

    @Override
    public Optional<byte[]> decrypt(Key key, Context context, byte[] box) {
        return enclave.call(Operation.DECRYPT, handle(key), context.bytes(), box)
                .opened();
    }

    @Override
    public byte[] seal(PublicKeys recipient, Context context, Key key) {
        Reply reply = enclave.call(Operation.SEAL, recipient.sealingKey(), context.bytes(), handle(key));
        if (reply.status() == Status.NOT_AUTHENTIC) {
            throw new IllegalArgumentException("the recipient's key is of low order");
        }
        return reply.value();
    }

    @Override
    public Optional<Key> unseal(Key recipient, Context context, byte[] sealed) {
        return enclave.call(Operation.UNSEAL, handle(recipient), context.bytes(), sealed)
                .opened()
                .map(this::key);
    }

    @Override
    public Optional<Key> openBroadcast(Key device, Context userKeyContext, byte[] sealedUserKey, Broadcast broadcast) {
        Reply reply = enclave.call(
                Operation.OPEN_BROADCAST,
                handle(device),
                userKeyContext.bytes(),
                sealedUserKey,
                broadcast.header(),
                broadcast.others(),
                broadcast.powers());
        return reply.opened().map(this::key);
    }

    @Override
    public byte[] sealToTerms(AttributeEpoch epoch, Terms terms, Context context, Key key) {
        Reply reply = enclave.call(
                Operation.SEAL_TO_TERMS,
                epoch.team(),
                epoch.id(),
                epoch.publicKey(),
                terms.bytes(),
                context.bytes(),
                handle(key));
        if (reply.status() == Status.NOT_AUTHENTIC) {
            throw new IllegalArgumentException("the epoch's public key is not valid");
        }
        return reply.value();
    }

    @Override
    public Optional<Key> unsealWithTerms(
            AttributeKey userKey, AttributeEpoch epoch, Terms terms, Context context, byte[] sealed) {
        Reply reply = enclave.call(
                Operation.UNSEAL_WITH_TERMS,
                handle(userKey.holder()),
                userKey.context().bytes(),
                userKey.sealed(),
                epoch.team(),
                epoch.id(),
                epoch.publicKey(),
                terms.bytes(),
                context.bytes(),
                sealed);
        return reply.opened().map(this::key);
    }

    @Override
    public void sealChunks(Key contentKey, long firstChunk, ByteBuffer clear, ByteBuffer sealed) {
        ChunkRuns.SEAL.apply(enclave, NativeKey.handleIn(enclave, contentKey), firstChunk, clear, sealed);
    }

    @Override
    public boolean openChunks(Key contentKey, long firstChunk, ByteBuffer sealed, ByteBuffer clear) {
        return ChunkRuns.OPEN.apply(enclave, NativeKey.handleIn(enclave, contentKey), firstChunk, sealed, clear);
    }

    @Override
    public void close() {
        enclave.close();
    }

    Enclave enclave() {
        return enclave;
    }

    private byte[] handle(Key key) {
        return Operation.u64(NativeKey.handleIn(enclave, key));
    }

    private Key key(byte[] handle) {
        return new NativeKey(enclave, handle);
    }
}
