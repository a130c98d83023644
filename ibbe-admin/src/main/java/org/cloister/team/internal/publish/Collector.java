package org.cloister.team.internal.publish;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Cover;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.PackDraft;
import org.cloister.crypto.internal.storage.Sieve;
import org.cloister.team.internal.log.Archiver;
import org.cloister.team.internal.log.Packing;
import org.cloister.team.internal.log.Shelf;
import org.cloister.team.internal.log.StateObjects;
import org.cloister.team.internal.log.Team;

/**
 * One collection, of the team's folder and then of the administrator's copy. Entries older than the grace go into an
 * archive with the history among their objects, and state that no entry within the grace names is deleted. Whatever
 * stays is durable in its new place before anything goes (R8).
 *
 * <p>A loose object may belong to another administrator's entry that has not arrived. So only those are deleted that
 * the profile has a copy of, which it has from an entry that it has seen.
 */
public final class Collector {
    /** A larger record, such as the powers or a full roster, is worth a file of its own. */
    private static final int MAX_ARCHIVED_BYTES = 64 << 10;

    /** Storage can plant any amount of what looks like history, so more than this is archived as it is found. */
    private static final int MAX_HELD_BYTES = 32 << 20;

    private static final int RECORD_OVERHEAD_BYTES = 128;

    private final Team team;
    private final SignedRecord head;
    private final long oldestKept;
    private final Set<Id> live;
    private final Set<Id> superseded = new HashSet<>();

    private Collector(Team team, SignedRecord head, long oldestKept, Set<Id> live) {
        this.team = team;
        this.head = head;
        this.oldestKept = oldestKept;
        this.live = live;
    }

    public static boolean isForArchive(byte[] record) {
        return record.length <= MAX_ARCHIVED_BYTES && !StateObjects.includesKindOf(record);
    }

    static boolean isDue(Team team) throws IOException {
        long limit = team.packing().collectAt();
        return team.obstacle().isEmpty()
                && (team.log().storedOutsideArchives() >= limit
                        || team.seen().parcels().size() > limit);
    }

    /** Call it under the team's lock. It does nothing while a piece of the present state is missing. */
    static void collect(Team team) throws IOException {
        SignedRecord head = team.current().entry();
        long oldestKept = head.height() + 1 - team.packing().grace();
        StateObjects live = new StateObjects(Spares.ofEither(team));
        live.add(head);
        if (!live.isWhole()) {
            return;
        }
        Spares.copy(live.all(), team.seen(), team.storage());
        for (SignedRecord entry : team.log().recent()) {
            if (entry.height() >= oldestKept) {
                live.add(entry);
            }
        }
        Spares.copy(live.all(), team.storage(), team.seen());
        Collector collector = new Collector(team, head, oldestKept, live.all());
        Sweep profile = collector.new Sweep(team.seen());
        Sweep storage = collector.new Sweep(team.storage());
        storage.finish();
        profile.finish();
    }

    /** What is to become of one folder's files. The profile's is planned first, and tells what is superseded. */
    private final class Sweep {
        private final Shelf shelf;
        private final boolean isProfile;
        private final Archiver archiver;
        private final Map<Id, SignedRecord> entries = new HashMap<>();
        private final Map<Id, byte[]> history = new HashMap<>();
        private final Map<Id, byte[]> remainder = new HashMap<>();
        private final List<Path> spent = new ArrayList<>();
        private long heldBytes;

        Sweep(Shelf shelf) throws IOException {
            this.shelf = shelf;
            this.isProfile = shelf.folder().equals(team.known().kept());
            this.archiver = new Archiver(team.log().rules(), shelf);
            planEntries();
            for (Pack parcel : shelf.parcels()) {
                if (isOld(parcel)) {
                    plan(parcel);
                }
            }
            for (Map.Entry<Id, List<Path>> object :
                    shelf.folder().objects().list().entrySet()) {
                if (!live.contains(object.getKey())) {
                    plan(object.getKey(), object.getValue());
                }
            }
            if (isProfile) {
                spent.addAll(shelf.unopened().keySet());
            }
        }

        void finish() throws IOException {
            if (!Packing.fitsInParcel(remainder)) {
                for (byte[] object : remainder.values()) {
                    shelf.folder().objects().add(object);
                }
                shelf.folder().objects().sync();
            } else if (!remainder.isEmpty()) {
                spent.remove(PackDraft.parcel(head, remainder)
                        .writeTo(shelf.folder().log().path()));
            }
            archiver.archive(entries.values(), history);
            if (isProfile) {
                team.known().blanks().replaceWith(spent);
            } else {
                Archiver.delete(spent);
            }
        }

        private void planEntries() throws IOException {
            List<byte[]> old = new ArrayList<>();
            Sieve sieve = new Sieve(team.log().rules());
            for (Id id : shelf.loose().keySet()) {
                shelf.entry(id)
                        .filter(entry -> entry.allegedHeight() < oldestKept)
                        .flatMap(sieve::pass)
                        .ifPresent(entry -> old.add(entry.vouchedFor().bytes()));
            }
            for (SignedRecord entry : archiver.entriesAmong(old)) {
                entries.put(entry.id(), entry);
                spent.addAll(shelf.loose().getOrDefault(entry.id(), List.of()));
            }
        }

        /** One whose entry is not the team's is forged, and is left alone. */
        private boolean isOld(Pack parcel) throws IOException {
            Cover cover = parcel.cover();
            boolean isOld = cover.highest() < oldestKept && !cover.tips().isEmpty();
            for (Id tip : cover.tips()) {
                isOld = isOld && team.hasEntry(tip);
            }
            return isOld;
        }

        private void plan(Pack parcel) throws IOException {
            Map<Id, byte[]> records;
            try {
                records = parcel.records();
            } catch (CloisterException e) {
                if (isProfile) {
                    spent.addAll(shelf.filesOf(List.of(parcel)));
                }
                return;
            }
            List<SignedRecord> found = new ArrayList<>();
            for (Map.Entry<Id, byte[]> record : records.entrySet()) {
                if (Kind.LOG_ENTRY.isClaimedBy(record.getValue()) && team.hasEntry(record.getKey())) {
                    found.add(Envelope.parse(record.getValue()).orElseThrow().vouchedFor());
                }
            }
            if (found.stream().anyMatch(entry -> entry.height() >= oldestKept)) {
                return; // Its cover lied.
            }
            found.forEach(entry -> entries.put(entry.id(), entry));
            for (Map.Entry<Id, byte[]> record : records.entrySet()) {
                if (live.contains(record.getKey())) {
                    remainder.put(record.getKey(), record.getValue());
                } else if (StateObjects.includesKindOf(record.getValue())) {
                    noteSuperseded(record.getKey());
                } else if (!Kind.LOG_ENTRY.isClaimedBy(record.getValue())) {
                    noteHistory(record.getKey(), record.getValue());
                }
            }
            spent.addAll(shelf.filesOf(List.of(parcel)));
        }

        private void plan(Id id, List<Path> copies) throws IOException {
            if (superseded.contains(id)) {
                spent.addAll(copies);
                return;
            }
            try {
                if (Files.size(copies.getFirst()) > MAX_ARCHIVED_BYTES && isLargeHistory(copies.getFirst())) {
                    return;
                }
                byte[] record = shelf.folder().objects().read(id, copies);
                if (!StateObjects.includesKindOf(record) && !Kind.LOG_ENTRY.isClaimedBy(record)) {
                    noteHistory(id, record);
                    spent.addAll(copies);
                } else if (isProfile) {
                    noteSuperseded(id);
                    spent.addAll(copies);
                }
            } catch (CloisterException | NoSuchFileException e) {
                if (isProfile) {
                    spent.addAll(copies);
                }
            }
        }

        private void noteHistory(Id id, byte[] record) throws IOException {
            history.put(id, record);
            heldBytes += record.length + RECORD_OVERHEAD_BYTES;
            if (heldBytes > MAX_HELD_BYTES) {
                PackDraft.writeArchives(List.of(), history, shelf.folder().log().path());
                history.clear();
                heldBytes = 0;
            }
        }

        private void noteSuperseded(Id id) {
            if (isProfile) {
                superseded.add(id);
            }
        }

        private static boolean isLargeHistory(Path file) throws IOException {
            if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
                return true;
            }
            try (InputStream in = Files.newInputStream(file)) {
                return !StateObjects.includesKindOf(in.readNBytes(Preamble.BYTES));
            }
        }
    }
}
