package org.cloister.team.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cloister.crypto.Authority;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.jspecify.annotations.Nullable;

/**
 * The writing of one log entry. In the team's folder the objects come before the entry, so that a crash leaves the old
 * state or the new one (R8). But an addition's objects alone give the newcomer the group's key. So the whole change is
 * first made safe in the profile's outbox, and one that was cut short is finished, and so logged, by the next (R9).
 */
final class Publication implements Authority.Storage {
    private final KnownTeam known;
    private final List<SignedRecord> parents;
    private byte @Nullable [] entry;

    /** The new entry follows these. */
    Publication(KnownTeam known, List<SignedRecord> parents) {
        this.known = known;
        this.parents = parents;
    }

    /** Publishes a change that the outbox holds whole, and empties it. Call it under the team's lock. */
    static void finishInterrupted(KnownTeam known) throws IOException {
        TeamFolder outbox = known.outbox();
        Map<Id, byte[]> entries = outbox.log().readAll(new ArrayList<>());
        for (byte[] entry : entries.values()) {
            Team.read(known).requireInReach();
            publish(known, entry);
        }
        empty(outbox);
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
        RecordFolder staged = known.outbox().objects();
        return (staged.has(wanted) ? staged : known.folder().objects()).read(wanted);
    }

    @Override
    public void store(byte[] record) throws IOException {
        if (Kind.LOG_ENTRY.isClaimedBy(record)) {
            entry = record;
        } else {
            known.outbox().objects().add(record);
        }
    }

    void commit() throws IOException {
        byte[] signed = Objects.requireNonNull(entry, "the enclave stored no entry");
        TeamFolder outbox = known.outbox();
        outbox.objects().sync();
        outbox.log().write(signed);
        publish(known, signed);
        empty(outbox);
    }

    private static void publish(KnownTeam known, byte[] entry) throws IOException {
        SignedRecord signed = Envelope.require(
                Kind.LOG_ENTRY, entry, known.id(), known.charter().key().signer());
        RecordFolder staged = known.outbox().objects();
        for (Map.Entry<Id, List<Path>> object : staged.list().entrySet()) {
            byte[] record = staged.read(object.getKey(), object.getValue());
            known.folder().objects().add(record);
            known.kept().objects().addSpare(record);
        }
        known.folder().objects().sync();
        // Storage first: a profile that is ahead of storage would refuse to write.
        for (RecordFolder log : List.of(known.folder().log(), known.kept().log())) {
            log.write(TeamFolder.labelOf(signed), entry);
        }
    }

    /** The entry first: without it the objects count for nothing. */
    private static void empty(TeamFolder outbox) throws IOException {
        for (RecordFolder folder : List.of(outbox.log(), outbox.objects())) {
            folder.delete(folder.list().keySet());
        }
    }
}
