package org.cloister.crypto.internal.scheme;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.Attributes;

/**
 * A team's secret at work inside an enclave. It keeps nothing between calls: each one unseals the authority, verifies
 * the signed state that it is given, and stores the signed state that follows. No call yields a group key.
 *
 * <p>A refusal is a {@code CloisterException}. What {@link Storage} throws comes out unchanged.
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

    /**
     * What one log entry is to do: change and approval records, and the ids of the entries that it follows.
     *
     * @param lost empty, or the one of two parents that is to be merged by its history, without its state
     */
    record Proposal(
            List<byte[]> parents, List<byte[]> changes, List<byte[]> approvals, List<byte[]> lost, Instant time) {
        public Proposal(List<byte[]> parents, List<byte[]> changes, List<byte[]> approvals, Instant time) {
            this(parents, changes, approvals, List.of(), time);
        }
    }

    /**
     * Applies the changes in order, all or none. The new objects are stored, and then the entry.
     *
     * @return the id of the new log entry
     */
    byte[] apply(Key passKey, byte[] sealedAuthority, Proposal proposal, Storage storage) throws IOException;

    /** A claim or a request, with its proof: a quote on hardware, a report in simulation, and otherwise nothing. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Attested(byte[] statement, byte[] proof) {}

    /** Claims that this enclave holds the authority, on which terms, and where else it has been. */
    Attested attest(Key passKey, byte[] sealedAuthority, Instant time) throws IOException;

    /** A replication request, and its key sealed to the pass key and to this enclave. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Candidacy(Attested request, byte[] sealedReceiver) {}

    /** Draws a key for a team's authority to be sent to. */
    Candidacy request(Key passKey, byte[] team, String administrator, Instant time) throws IOException;

    /**
     * A claim that also holds the root, sealed to the request in the auditor's permit. Protected hardware refuses unless
     * the proof shows that request to be from another such enclave (R1).
     */
    Attested handOver(Key passKey, byte[] sealedAuthority, byte[] permit, byte[] proof, Instant time)
            throws IOException;

    /** All that a receiver must be shown. The entry is the one that logs the replication. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Handover(byte[] charter, byte[] permit, byte[] entry, Attested claim) {}

    /** The authority, sealed to this enclave. Protected hardware takes it only from another such enclave. */
    byte[] takeOver(Key passKey, byte[] sealedReceiver, Handover handover) throws IOException;

    /** The authority under the backup key. Protected hardware refuses. */
    byte[] backUp(Key passKey, byte[] sealedAuthority, Key backupKey) throws IOException;

    /** A backup's authority, sealed to this enclave. Protected hardware refuses. */
    byte[] restore(Key passKey, byte[] team, byte[] backup, Key backupKey) throws IOException;

    /**
     * What a monitor asks for. The arrays are not copied.
     *
     * @param epoch the id of an attribute epoch
     * @param certificates the auditor's, which between them give each of the attributes to a machine
     * @param holder whom the key is sealed to
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record MachineRequest(byte[] epoch, List<byte[]> certificates, Attributes attributes, PublicKeys holder) {}

    /** A sealed user's key for attested machines. It is not logged, so a two-person team refuses. Nothing is stored. */
    byte[] issueToMachine(Key passKey, byte[] sealedAuthority, MachineRequest request, Storage storage)
            throws IOException;
}
