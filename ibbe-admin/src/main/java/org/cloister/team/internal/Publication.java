package org.cloister.team.internal;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.cloister.crypto.Authority;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.jspecify.annotations.Nullable;

/**
 * The writing of one log entry. Objects go to storage as the enclave makes them, and count for nothing until {@link
 * #commit} writes the entry after them, so that a crash leaves the old state or the new one (R8).
 */
final class Publication implements Authority.Storage {
    private final KnownTeam known;
    private final List<SignedRecord> parents;
    private byte @Nullable [] entry;
    private boolean hasObjects;

    /** The new entry follows these. */
    Publication(KnownTeam known, List<SignedRecord> parents) {
        this.known = known;
        this.parents = parents;
    }

    List<byte[]> parentIds() {
        return parents.stream().map(parent -> parent.id().bytes()).toList();
    }

    @Override
    public byte[] load(byte[] id) throws IOException {
        Id wanted = Id.of(id);
        for (SignedRecord parent : parents) {
            if (parent.id().equals(wanted)) {
                return parent.bytes();
            }
        }
        return known.folder().objects().read(wanted);
    }

    @Override
    public void store(byte[] record) throws IOException {
        if (Kind.LOG_ENTRY.isClaimedBy(record)) {
            entry = record;
            return;
        }
        known.folder().objects().add(record);
        known.kept().objects().addSpare(record);
        hasObjects = true;
    }

    void commit() throws IOException {
        SignedRecord signed = Envelope.require(
                Kind.LOG_ENTRY,
                Objects.requireNonNull(entry, "the enclave stored no entry"),
                known.id(),
                known.charter().key().signer());
        if (hasObjects) {
            known.folder().objects().sync();
        }
        // Storage first: a profile that is ahead of storage would refuse to write.
        for (RecordFolder log : List.of(known.folder().log(), known.kept().log())) {
            log.write(String.format(Locale.ROOT, "%010d-", signed.height()), signed.bytes());
        }
    }
}
