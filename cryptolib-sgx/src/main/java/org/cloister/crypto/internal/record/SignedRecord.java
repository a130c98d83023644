package org.cloister.crypto.internal.record;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;

/** A record whose signature has been verified. It may be of a version or kind that this release cannot read. */
public final class SignedRecord {
    private final Envelope envelope;

    SignedRecord(Envelope envelope) {
        this.envelope = envelope;
    }

    public Id id() {
        return envelope.id();
    }

    public Id scope() {
        return envelope.allegedScope();
    }

    public long height() {
        return envelope.allegedHeight();
    }

    public List<Id> parents() {
        return envelope.parents();
    }

    public byte[] signer() {
        return envelope.allegedSigner();
    }

    public boolean isSignedBy(byte[] key) {
        return Arrays.equals(signer(), key);
    }

    public byte[] bytes() {
        return envelope.bytes().clone();
    }

    /** Whether it is of this kind, in a version that this release reads. */
    public boolean is(Kind kind) {
        return envelope.preamble().version() == Preamble.VERSION
                && envelope.preamble().kind() == kind.code();
    }

    /** The refusal that is due if a newer release wrote this record. */
    public Optional<CloisterException> tooNew() {
        boolean known = Arrays.stream(Kind.values()).anyMatch(this::is);
        return known ? Optional.empty() : Optional.of(envelope.preamble().newer());
    }

    public Fields fields(Kind expected) throws CloisterException {
        envelope.preamble().require(expected);
        return new Fields(expected, envelope.fields());
    }
}
