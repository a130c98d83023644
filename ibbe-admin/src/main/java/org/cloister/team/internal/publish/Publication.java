package org.cloister.team.internal.publish;

import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.storage.PackDraft;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Packing;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.jspecify.annotations.Nullable;

/**
 * The writing of one log entry. In the team's folder the objects come before the entry, or in one parcel with it, so
 * that a crash leaves the old state or the new one (R8). But an addition's objects alone give the newcomer the group's
 * key, even from a temporary file. So a change that may let someone in is first made safe in the profile's outbox, and
 * one that was cut short is finished, and so logged, by the next (R9).
 */
public final class Publication implements Authority.Storage {
    private static final Set<Change.Operation> ADMIT_NOBODY = EnumSet.of(
            Change.Operation.REMOVE,
            Change.Operation.ROTATE,
            Change.Operation.DELETE,
            Change.Operation.EXPEL,
            Change.Operation.UNGRANT,
            Change.Operation.ROTATE_ATTRIBUTES);

    private final KnownTeam known;
    private final List<SignedRecord> parents;
    private final Map<Id, byte[]> objects = new LinkedHashMap<>();
    private @Nullable Team team;
    private byte @Nullable [] entry;

    /** The new entry follows these. */
    public Publication(KnownTeam known, List<SignedRecord> parents) {
        this.known = known;
        this.parents = parents;
    }

    /** The same, for a team that has just been read. */
    public Publication(Team team, List<SignedRecord> parents) {
        this(team.known(), parents);
        this.team = team;
    }

    /** Publishes a change that the outbox holds whole, and empties it. Call it under the team's lock. */
    public static void finishInterrupted(KnownTeam known) throws IOException {
        Map<Id, byte[]> records = known.outbox().records();
        if (!records.isEmpty()) {
            Team.read(known).requireInReach();
            Publication unfinished = new Publication(known, List.of());
            records.values().forEach(unfinished::store);
            unfinished.publish(unfinished.signed());
            known.outbox().empty();
        }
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
        byte[] staged = objects.get(wanted);
        if (staged != null) {
            return staged;
        }
        if (team == null) {
            team = Team.read(known);
        }
        return team.objects().read(wanted);
    }

    @Override
    public void store(byte[] record) {
        if (Kind.LOG_ENTRY.isClaimedBy(record)) {
            entry = record;
        } else {
            objects.put(Id.hash(record), record);
        }
    }

    public void commit() throws IOException {
        SignedRecord signed = signed();
        List<Change> changes = LogEntry.read(signed).changes();
        if (changes.stream().allMatch(change -> ADMIT_NOBODY.contains(change.operation()))) {
            publish(signed);
        } else {
            known.outbox().put(PackDraft.parcel(signed, objects));
            publish(signed);
            known.outbox().empty();
        }
    }

    /** It comes from this profile's enclave. */
    public SignedRecord signed() throws CloisterException {
        return Envelope.parse(Objects.requireNonNull(entry, "the enclave stored no entry"))
                .orElseThrow(() -> Fields.malformed(Kind.LOG_ENTRY))
                .vouchedFor();
    }

    /** Storage first: a profile that is ahead of storage would refuse to write. */
    private void publish(SignedRecord signed) throws IOException {
        if (Packing.fitsInParcel(objects) && hasManyFiles(signed)) {
            PackDraft parcel = PackDraft.parcel(signed, objects);
            parcel.writeTo(known.folder().log().path());
            known.blanks().writeSpare(parcel, known.kept().log().path());
            return;
        }
        Overlapped.forEach(objects.values(), object -> {
            known.kept().objects().addSpare(object);
            known.folder().objects().add(object);
        });
        known.folder().objects().sync();
        for (RecordFolder log : List.of(known.folder().log(), known.kept().log())) {
            log.write(TeamFolder.labelOf(signed), signed.bytes());
        }
    }

    private boolean hasManyFiles(SignedRecord signed) throws IOException {
        long room = Packing.of(known).plainFiles() - signed.height();
        return room <= 0 || known.folder().objects().hasAtLeast(room);
    }
}
