package org.cloister.team.internal.log;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.PackDraft;

/** Writes a folder's archives, and keeps them few: eight of like size become one, so a record moves only a few times. */
public final class Archiver {
    private static final int JOIN_AT = 8;
    /** An archive of this size stays as it is, which bounds the pause that a join makes. */
    private static final long FULL_BYTES = 4 << 20;

    private final Chain.Rules rules;
    private final Shelf shelf;

    public Archiver(Chain.Rules rules, Shelf shelf) {
        this.rules = rules;
        this.shelf = shelf;
    }

    /** The records are durable once this returns, so their other copies may go. No entry may be a head. */
    public void archive(Collection<SignedRecord> entries, Map<Id, byte[]> objects) throws IOException {
        if (!entries.isEmpty() || !objects.isEmpty()) {
            PackDraft.writeArchives(entries, objects, shelf.folder().log().path());
            joinSome();
        }
    }

    /** The entries among these records that are the team's own. Only those that no other follows cost a check. */
    public List<SignedRecord> entriesAmong(Collection<byte[]> records) {
        List<Envelope> alleged = records.stream()
                .filter(rules.kind()::isClaimedBy)
                .flatMap(record -> Envelope.parse(record).stream())
                .sorted(Comparator.comparingLong(Envelope::allegedHeight).reversed())
                .toList();
        List<SignedRecord> entries = new ArrayList<>();
        Set<Id> followed = new HashSet<>();
        for (Envelope entry : alleged) {
            Optional<SignedRecord> verified = followed.contains(entry.id())
                    ? Optional.of(entry.vouchedFor())
                    : entry.verify(rules.scope(), rules.signer());
            verified.ifPresent(entries::add);
            verified.ifPresent(link -> followed.addAll(link.parents()));
        }
        return entries;
    }

    /** A deletion that a power cut undoes leaves only a second copy, so none is synced. */
    public static void delete(Collection<Path> files) throws IOException {
        DurableFiles.delete(files);
    }

    /** Only archives that were listed with the log: a later one may hold a branch that this profile has not seen. */
    private void joinSome() throws IOException {
        SortedMap<Integer, List<Pack>> bySize = shelf.archives().stream()
                .filter(archive -> archive.size() < FULL_BYTES)
                .collect(Collectors.groupingBy(
                        archive -> (Long.SIZE - Long.numberOfLeadingZeros(archive.size())) / 3,
                        TreeMap::new,
                        Collectors.toList()));
        for (List<Pack> alike : bySize.values()) {
            if (alike.size() >= JOIN_AT && join(alike)) {
                return;
            }
        }
    }

    private boolean join(List<Pack> archives) throws IOException {
        Map<Id, byte[]> records = new HashMap<>();
        List<Pack> sound = new ArrayList<>();
        for (Pack archive : archives) {
            if (sound.stream().mapToLong(Pack::size).sum() >= JOIN_AT * FULL_BYTES) {
                break; // Storage can plant any number.
            }
            try {
                records.putAll(archive.records());
                sound.add(archive);
            } catch (CloisterException e) {
                // Damaged, or joined by another process just now. A check reports the first.
            }
        }
        if (sound.size() < JOIN_AT) {
            return false;
        }
        List<SignedRecord> entries = entriesAmong(records.values());
        records.values().removeIf(rules.kind()::isClaimedBy);
        List<Path> joined =
                PackDraft.writeArchives(entries, records, shelf.folder().log().path());
        delete(shelf.filesOf(sound).stream()
                .filter(file -> !joined.contains(file))
                .toList());
        return true;
    }
}
