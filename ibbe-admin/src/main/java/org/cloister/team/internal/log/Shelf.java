package org.cloister.team.internal.log;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Cover;
import org.cloister.crypto.internal.storage.Floods;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.Sieve;
import org.jspecify.annotations.Nullable;

/**
 * One listing of a {@link TeamFolder}'s log, and the way to any record in that folder, loose or packed. What it returns
 * matches its id, and nothing more is known about it. Not safe for several threads.
 */
public final class Shelf {
    /** What all the packs' covers may take. A log with ten million records needs about a quarter of it. */
    private static final int MAX_COVERS_MIB = 8;

    /** A pack counts for so much more, and so does a copy that does not open. */
    private static final int PACK_OVERHEAD_BYTES = 1024;

    private final TeamFolder folder;
    private final SortedMap<Id, List<Path>> claims;
    private final SortedMap<Id, List<Path>> loose = new TreeMap<>();
    private final Map<Id, Pack> packs = new HashMap<>();
    private final SortedMap<Path, CloisterException> unopened = new TreeMap<>();
    /** Newest first. */
    private final List<Pack> parcels = new ArrayList<>();
    /** The one that last had a record stands first, since walks stay in one archive for long. */
    private final List<Pack> archives = new ArrayList<>();

    private final Map<Pack, List<Envelope>> tips = new HashMap<>();
    private long coverBytes;
    private @Nullable Shelf later;

    private Shelf(TeamFolder folder, @Nullable Shelf earlier) throws IOException {
        this.folder = folder;
        this.claims = folder.log().list();
        for (Map.Entry<Id, List<Path>> claim : claims.entrySet()) {
            Pack before = earlier == null ? null : earlier.packs.get(claim.getKey());
            if (earlier != null && before != null && claim.getValue().equals(List.of(before.file()))) {
                keep(before, earlier);
                continue;
            }
            List<Path> asPack = new ArrayList<>();
            for (Path file : claim.getValue()) {
                (Pack.isNamedAsOne(file) ? asPack : loose.computeIfAbsent(claim.getKey(), _ -> new ArrayList<>()))
                        .add(file);
            }
            open(claim.getKey(), asPack);
        }
        packs.values().forEach(pack -> (pack.cover().isArchive() ? archives : parcels).add(pack));
        parcels.sort(Comparator.comparingLong(pack -> -pack.cover().highest()));
        archives.sort(Comparator.comparingLong(pack -> -pack.cover().highest()));
    }

    public static Shelf of(TeamFolder folder) throws IOException {
        return new Shelf(folder, null);
    }

    /** A new listing. Packs are written once, so those that this one has opened are not read again. */
    Shelf again() throws IOException {
        return new Shelf(folder, this);
    }

    /** This listing, or a newer one if the folder has changed. */
    Shelf latest() throws IOException {
        if (later == null && isOutdated()) {
            later = again();
        }
        return later == null ? this : later.latest();
    }

    boolean isOutdated() throws IOException {
        return !folder.log().list().equals(claims);
    }

    public TeamFolder folder() {
        return folder;
    }

    /** The files that claim to be entries. */
    public SortedMap<Id, List<Path>> loose() {
        return loose;
    }

    /** The packs that are not archives. */
    public List<Pack> parcels() {
        return List.copyOf(parcels);
    }

    public List<Pack> archives() {
        return List.copyOf(archives);
    }

    /** The packs that have no good copy, and why. */
    public SortedMap<Path, CloisterException> unopened() {
        return unopened;
    }

    /** Every copy of these packs. */
    public List<Path> filesOf(Collection<Pack> wanted) {
        return wanted.stream()
                .flatMap(pack -> claims.getOrDefault(pack.id(), List.of()).stream())
                .toList();
    }

    /** The entries outside the archives. Why one cannot be read is noted in {@code unread}, unless a pack has it. */
    Map<Id, Envelope> recent(Sieve sieve, List<CloisterException> unread) throws IOException {
        Map<Id, Envelope> recent = new HashMap<>();
        for (Map.Entry<Id, List<Path>> claim : loose.entrySet()) {
            try {
                Envelope.parse(folder.log().read(claim.getKey(), claim.getValue()))
                        .flatMap(sieve::pass)
                        .ifPresent(entry -> recent.put(entry.id(), entry));
            } catch (CloisterException e) {
                if (entry(claim.getKey()).isEmpty()) {
                    Obstacles.note(unread, e);
                }
            }
        }
        tipsOf(parcels, sieve, unread).forEach(entry -> recent.put(entry.id(), entry));
        return recent;
    }

    List<Envelope> tipsOf(List<Pack> some, Sieve sieve, List<CloisterException> unread) throws IOException {
        List<Envelope> found = new ArrayList<>();
        for (Pack pack : some) {
            try {
                found.addAll(tipsOf(pack, sieve));
            } catch (CloisterException e) {
                Obstacles.note(unread, e);
            }
        }
        return found;
    }

    /** A good copy of an entry, if there is one. */
    public Optional<Envelope> entry(Id id) throws IOException {
        List<CloisterException> passedOver = new ArrayList<>();
        Optional<byte[]> found = Optional.empty();
        if (loose.containsKey(id)) {
            found = attempt(() -> Optional.of(folder.log().read(id, loose.get(id))), passedOver);
        }
        if (found.isEmpty()) {
            found = findIn(archives, id, passedOver);
        }
        if (found.isEmpty()) {
            found = findIn(parcels, id, passedOver);
        }
        return found.flatMap(Envelope::parse);
    }

    /** Whether an archive's word is that another entry follows this one. */
    boolean claimsFollowed(Envelope entry) throws IOException {
        for (Pack archive : archives) {
            Cover cover = archive.cover();
            if (cover.follows().contains(entry.id()) || (!cover.tips().contains(entry.id()) && lists(archive, entry))) {
                return true;
            }
        }
        return false;
    }

    boolean hasArchived(Envelope entry) throws IOException {
        for (Pack archive : archives) {
            if (lists(archive, entry)) {
                return true;
            }
        }
        return false;
    }

    /** An object. One that a collection has moved since the listing is looked for in its new place. */
    public byte[] read(Id id) throws IOException {
        if (later != null) {
            return later.read(id);
        }
        List<CloisterException> refusals = new ArrayList<>();
        Optional<byte[]> found = findIn(parcels, id, refusals);
        if (found.isEmpty() && folder.objects().has(id)) {
            found = attempt(() -> Optional.of(folder.objects().read(id)), new ArrayList<>());
        }
        if (found.isEmpty()) {
            found = findIn(archives, id, refusals);
        }
        if (found.isEmpty()) {
            // Only now, because conflict copies cost a listing.
            found = attempt(() -> Optional.of(folder.objects().read(id)), refusals);
        }
        if (found.isEmpty() && isOutdated()) {
            return latest().read(id);
        }
        return found.orElseThrow(() -> Obstacles.gravest(refusals).orElseThrow());
    }

    /** Whether an object seems to be here, without reading it. It does not look in the archives. */
    public boolean seemsToHave(Id id) throws IOException {
        for (Pack pack : parcels) {
            if (lists(pack, id)) {
                return true;
            }
        }
        return folder.objects().has(id);
    }

    private interface Search {
        Optional<byte[]> run() throws IOException;
    }

    private static Optional<byte[]> attempt(Search search, List<CloisterException> refusals) throws IOException {
        try {
            return search.run();
        } catch (CloisterException e) {
            refusals.add(e);
            return Optional.empty();
        }
    }

    private Optional<byte[]> findIn(List<Pack> some, Id id, List<CloisterException> refusals) throws IOException {
        for (int i = 0; i < some.size(); i++) {
            Pack pack = some.get(i);
            Optional<byte[]> found = attempt(() -> pack.find(id), refusals);
            if (found.isPresent()) {
                if (pack.cover().isArchive()) {
                    some.addFirst(some.remove(i));
                }
                return found;
            }
        }
        return Optional.empty();
    }

    private static boolean lists(Pack pack, Envelope entry) throws IOException {
        long height = entry.allegedHeight();
        return pack.cover().lowest() <= height && height <= pack.cover().highest() && lists(pack, entry.id());
    }

    static boolean lists(Pack pack, Id id) throws IOException {
        try {
            return pack.lists(id);
        } catch (CloisterException e) {
            return false;
        }
    }

    /** Those from an earlier listing pass the sieve again, or forged ones would pile up in a reader that runs for long. */
    private List<Envelope> tipsOf(Pack pack, Sieve sieve) throws IOException {
        List<Envelope> known = tips.get(pack);
        Stream<Envelope> all =
                known != null ? known.stream() : pack.tips().stream().flatMap(tip -> Envelope.parse(tip).stream());
        List<Envelope> found = all.flatMap(tip -> sieve.pass(tip).stream()).toList();
        tips.put(pack, found);
        return found;
    }

    private void keep(Pack pack, Shelf earlier) throws CloisterException {
        count(pack.coverBytes());
        packs.put(pack.id(), pack);
        List<Envelope> known = earlier.tips.get(pack);
        if (known != null) {
            tips.put(pack, known);
        }
    }

    private void open(Id id, List<Path> copies) throws IOException {
        Map<Path, CloisterException> bad = new HashMap<>();
        for (Path copy : copies) {
            Pack pack;
            try {
                pack = Pack.open(copy, id);
            } catch (CloisterException e) {
                count(0);
                bad.put(copy, e);
                continue;
            }
            count(pack.coverBytes());
            packs.put(id, pack);
            return;
        }
        unopened.putAll(bad);
    }

    private void count(int cover) throws CloisterException {
        coverBytes += cover + PACK_OVERHEAD_BYTES;
        if (coverBytes > MAX_COVERS_MIB << 20) {
            throw Floods.refusal(folder.log().path(), MAX_COVERS_MIB + " MiB of packs' covers");
        }
    }
}
