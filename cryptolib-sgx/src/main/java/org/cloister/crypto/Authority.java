package org.cloister.crypto;

import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * A team's secret at work inside an enclave. It keeps nothing between calls: each one unseals the authority, verifies
 * the signed state that it is given, and stores the signed state that follows. No call yields a group key.
 *
 * <p>A refusal is a {@link CloisterException}. What {@link Storage} throws comes out unchanged.
 */
public interface Authority {
    /** Records by their SHA-256. It is called on the caller's thread, and is not trusted. */
    interface Storage {
        byte[] load(byte[] id) throws IOException;

        void store(byte[] record) throws IOException;
    }

    /** What a charter fixes for good, and the name under which this administrator's changes are logged. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Terms(String teamName, String administrator, byte[] auditorKey, boolean twoPerson) {}

    /** A new team's charter, and its authority sealed to the pass key and to this enclave. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Founding(byte[] charter, byte[] sealedAuthority) {}

    /** Draws a new team's secret, and stores its public powers. */
    Founding setUp(Key passKey, Terms terms, Instant time, Storage storage) throws IOException;

    /** What one log entry is to do: change and approval records, and the ids of the entries that it follows. */
    record Proposal(List<byte[]> parents, List<byte[]> changes, List<byte[]> approvals, Instant time) {}

    /**
     * Applies the changes in order, all or none. The new objects are stored, and then the entry.
     *
     * @return the id of the new log entry
     */
    byte[] apply(Key passKey, byte[] sealedAuthority, Proposal proposal, Storage storage) throws IOException;
}
