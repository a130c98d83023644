package org.cloister.crypto;

import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Holds keys and works with them. Whatever one engine writes, any other reads; {@code docs/formats.md} gives the bytes.
 *
 * <p>An engine decides nothing: which key to use, and when to replace it, is its caller's choice. Whatever is wrong with
 * stored input, opening it gives the same empty result. A closed or foreign {@link Key}, or a closed engine, is the
 * caller's bug and throws {@link IllegalStateException}. Engines are safe to use from many threads.
 */
public interface Engine extends AutoCloseable {
    /** The data in a full chunk. */
    int CHUNK_BYTES = 32 * 1024;
    /** What sealing adds to a chunk, and encrypting to data: a nonce and a tag. */
    int OVERHEAD_BYTES = 28;
    /** The size of a wrapped key. */
    int WRAPPED_BYTES = Key.BYTES + OVERHEAD_BYTES;
    /** The size of a sealed key. */
    int SEALED_BYTES = Key.BYTES + 48;

    EngineKind kind();

    /** Whether keys are hidden from this machine's own operating system: only on SGX hardware, outside debug mode. */
    boolean isProtected();

    /** A new random key. Its bytes cannot be had: to keep it, {@link #wrap} or {@link #seal} it. */
    Key generate();

    /**
     * Takes a copy of {@value Key#BYTES} uniformly random bytes. The caller wipes its own.
     *
     * @throws IllegalArgumentException for any other length
     */
    Key importKey(byte[] secret);

    /** A key that this key and context always give, and that tells nothing of either. */
    Key derive(Key key, Context context);

    /** A public value of 32 bytes that no other key yields. */
    byte[] commit(Key key, Context context);

    /** What others need to {@link #seal} to this key, and to verify its signatures. */
    PublicKeys publicKeys(Key key);

    /** An Ed25519 signature, which {@link PublicKeys#signingKey} verifies. The message must say what it is for. */
    byte[] sign(Key key, byte[] message);

    /** Encrypts a key for storage, without showing it to the host. */
    byte[] wrap(Key wrappingKey, Context context, Key key);

    /** Empty unless {@link #wrap} made this under the same key and context. */
    Optional<Key> unwrap(Key wrappingKey, Context context, byte[] wrapped);

    /**
     * Encrypts up to 1,024 bytes that the host will need to see again. It cannot open what {@link #wrap} made.
     *
     * @throws IllegalArgumentException if there are more
     */
    byte[] encrypt(Key key, Context context, byte[] data);

    /** Empty unless {@link #encrypt} made this under the same key and context. */
    Optional<byte[]> decrypt(Key key, Context context, byte[] box);

    /**
     * Seals a key so that only the holder of the recipient's key can open it. It does not say who sealed it.
     *
     * @throws IllegalArgumentException if the recipient's key is of low order
     */
    byte[] seal(PublicKeys recipient, Context context, Key key);

    /** Empty unless {@link #seal} made this for the same key and context. */
    Optional<Key> unseal(Key recipient, Context context, byte[] sealed);

    /**
     * Seals all that remains of {@code clear} as consecutive chunks, of which only the last may be short; no input gives
     * one empty chunk. Both buffers advance.
     *
     * <p>A chunk is bound to its key and its number, and to nothing else. So {@link #generate} a key for each message,
     * and store it with {@link #wrap}: under a shared key, chunks can be swapped between messages. A message that is cut
     * at the end of a chunk still opens, so authenticate its length too.
     *
     * @throws IllegalArgumentException if {@code sealed} lacks the room
     */
    void sealChunks(Key contentKey, long firstChunk, ByteBuffer clear, ByteBuffer sealed);

    /**
     * Opens all that remains of {@code sealed} as consecutive chunks. Both buffers advance.
     *
     * @return false if any chunk fails; then neither buffer advances and {@code clear} holds no unverified data
     * @throws IllegalArgumentException if {@code clear} lacks the room
     */
    boolean openChunks(Key contentKey, long firstChunk, ByteBuffer sealed, ByteBuffer clear);

    /** Wipes every key. */
    @Override
    void close();
}
