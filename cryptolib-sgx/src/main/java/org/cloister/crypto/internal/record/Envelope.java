package org.cloister.crypto.internal.record;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.cloister.crypto.CloisterException;

/**
 * A signed record from storage, of any version, that nobody has vouched for. All that it tells is alleged, until {@link
 * #verify} or {@link #vouchedFor} turns it into a {@link SignedRecord}.
 */
public final class Envelope {
    public static final int SIGNER_BYTES = Ed25519.PUBLIC_KEY_SIZE;

    static final int MIN_BYTES =
            Preamble.BYTES + Id.BYTES + Long.BYTES + Short.BYTES + SIGNER_BYTES + Ed25519.SIGNATURE_SIZE;

    private final byte[] bytes;
    private final Id id;
    private final Preamble preamble;
    private final Id scope;
    private final long height;
    private final List<Id> parents;
    private final byte[] signer = new byte[SIGNER_BYTES];
    private final int fieldsAt;

    private Envelope(byte[] bytes, Preamble preamble) {
        this.bytes = bytes;
        this.id = Id.hash(bytes);
        this.preamble = preamble;
        ByteBuffer in = ByteBuffer.wrap(bytes).position(Preamble.BYTES);
        this.scope = Id.read(in);
        this.height = in.getLong();
        List<Id> ids = new ArrayList<>();
        for (int left = Short.toUnsignedInt(in.getShort()); left > 0; left--) {
            ids.add(Id.read(in));
        }
        this.parents = List.copyOf(ids);
        this.fieldsAt = in.get(signer).position();
    }

    /** Empty if the bytes are not shaped as a signed record. They are not copied. */
    public static Optional<Envelope> parse(byte[] bytes) {
        return Preamble.ofWhole(bytes)
                .filter(preamble -> preamble.kind() < Kind.FIRST_UNSIGNED && hasRoomForParents(bytes))
                .map(preamble -> new Envelope(bytes, preamble))
                .filter(envelope -> envelope.height >= 0);
    }

    /** Verifies a record of a known kind that has to be good, such as one that another record holds. */
    public static SignedRecord require(Kind kind, byte[] bytes, Id scope, byte[] signer) throws CloisterException {
        return parse(bytes)
                .flatMap(envelope -> envelope.verify(scope, signer))
                .orElseThrow(() -> Fields.malformed(kind));
    }

    private static boolean hasRoomForParents(byte[] bytes) {
        int countAt = Preamble.BYTES + Id.BYTES + Long.BYTES;
        return bytes.length >= MIN_BYTES
                && Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort(countAt))
                        <= (bytes.length - MIN_BYTES) / Id.BYTES;
    }

    public Id id() {
        return id;
    }

    public int size() {
        return bytes.length;
    }

    Id allegedScope() {
        return scope;
    }

    public long allegedHeight() {
        return height;
    }

    public byte[] allegedSigner() {
        return signer.clone();
    }

    /** Empty unless the record belongs to that scope and that key has signed it. */
    public Optional<SignedRecord> verify(Id expectedScope, byte[] expectedSigner) {
        boolean good = scope.equals(expectedScope)
                && Arrays.equals(signer, expectedSigner)
                && Ed25519.verify(bytes, signatureAt(), signer, 0, bytes, 0, signatureAt());
        return good ? Optional.of(new SignedRecord(this)) : Optional.empty();
    }

    /**
     * Checks only that the record is signed by the key that it names. The caller must go on to tie that key to one that
     * it trusts.
     */
    public Optional<SignedRecord> verifySelfSigned() {
        return verify(scope, signer);
    }

    /** Trusts the record without its signature, because a verified record names its id. */
    public SignedRecord vouchedFor() {
        return new SignedRecord(this);
    }

    byte[] bytes() {
        return bytes;
    }

    Preamble preamble() {
        return preamble;
    }

    List<Id> parents() {
        return parents;
    }

    ByteBuffer fields() {
        return ByteBuffer.wrap(bytes, fieldsAt, signatureAt() - fieldsAt);
    }

    private int signatureAt() {
        return bytes.length - Ed25519.SIGNATURE_SIZE;
    }
}
