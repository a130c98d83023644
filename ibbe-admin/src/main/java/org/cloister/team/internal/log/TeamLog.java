package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.storage.Sieve;

/**
 * A team's log, as storage and the profile together know it, at a cost that does not grow with its length.
 *
 * <p>The profile keeps each entry that it has seen (R7). Those in its own archives are settled, and are not read again.
 * Every other entry down to the <em>floor</em>, the lowest that the profile has met, is tied to a head by its hash, so a
 * head either descends from all that was seen or shows as a fork. Only below the floor is an archive's word taken that
 * an entry is followed: storage that lied there could as well have withheld the entry.
 */
public final class TeamLog {
    private static final Comparator<SignedRecord> NEWEST_FIRST =
            Comparator.comparingLong(SignedRecord::height).reversed().thenComparing(SignedRecord::id);

    private final Chain.Rules rules;
    private final Shelf storage;
    private final Shelf seen;
    private final Map<Id, Envelope> kept;
    private final Map<Id, Envelope> stored;
    private final Map<Id, SignedRecord> links = new HashMap<>();
    private final Set<Id> followed = new HashSet<>();
    private final List<CloisterException> obstacles = new ArrayList<>();
    private final List<SignedRecord> heads;
    private long floor;

    /** An administrator reads from the start, once, so that their profile can put back all of the log. */
    TeamLog(Chain.Rules rules, Shelf storage, Shelf seen, boolean fromTheStart) throws IOException {
        this.floor = fromTheStart ? 0 : Long.MAX_VALUE;
        this.rules = rules;
        this.storage = storage;
        this.seen = seen;
        // A file that cannot be read is an obstacle: it may hold the very removal that a writer must not miss.
        obstacles.addAll(storage.unopened().values());
        Sieve sieve = new Sieve(rules);
        stored = storage.recent(sieve, obstacles);
        kept = seen.recent(new Sieve(rules), new ArrayList<>());
        checkStorageIsNotBehind();
        for (Pack archive : seen.archives()) {
            followed.addAll(archive.cover().follows());
            floor = Math.min(floor, archive.cover().lowest());
        }
        gather(sieve);
        boolean whole = descend();
        heads = headsAmong(links.values());
        if (!whole || heads.isEmpty() || !hasHeadsInPlace()) {
            obstacles.add(CloisterException.syncing(rules.notWhole()));
        }
    }

    /** The entries that no other follows, newest first. There are several in a fork, or while entries are missing. */
    public List<SignedRecord> heads() {
        return heads;
    }

    /** The verified entries that are not settled, newest first: the latest, and all that are new to the profile. */
    public List<SignedRecord> recent() {
        return readable(links.values());
    }

    /** Why nothing may be written on the strength of this log. */
    Optional<CloisterException> obstacle() {
        return gap().or(() ->
                heads.size() == 1 ? Optional.empty() : Optional.of(CloisterException.syncing(rules.forked())));
    }

    /** Any obstacle but a fork: what keeps a fork from being merged, too. */
    Optional<CloisterException> gap() {
        return Obstacles.gravest(obstacles);
    }

    /** A head is never archived, so one that is found only there has a successor on its way. */
    public boolean hasHeadsInPlace() {
        return heads.stream().allMatch(this::isOutsideArchives);
    }

    public boolean isOutsideArchives(SignedRecord entry) {
        return stored.containsKey(entry.id());
    }

    /** How many of the team's entries storage holds loose or in parcels. */
    public long storedOutsideArchives() throws IOException {
        long count = 0;
        for (Envelope entry : stored.values()) {
            count += links.containsKey(entry.id()) || seen.hasArchived(entry) ? 1 : 0;
        }
        return count;
    }

    /** Throws if a newer release has written to the log. */
    public void requireReadable() throws CloisterException {
        for (SignedRecord link : links.values()) {
            Obstacles.throwGravest(link.tooNew().stream().toList());
        }
    }

    public Chain.Rules rules() {
        return rules;
    }

    /** Whether a verified entry is here. Below the floor, that it leads to a head is only the archives' word. */
    boolean has(Id id) throws IOException {
        return links.containsKey(id)
                || seen.entry(id).isPresent()
                || storage.entry(id)
                        .filter(entry -> entry.allegedHeight() < floor)
                        .flatMap(this::verify)
                        .isPresent();
    }

    /** The same on nobody's word, which below the floor takes reading the log down to that entry. */
    boolean proves(Id id) throws IOException {
        if (links.containsKey(id) || seen.entry(id).isPresent()) {
            return true;
        }
        Optional<Envelope> entry = storage.entry(id);
        return entry.isPresent() && downTo(entry.get().allegedHeight()).containsKey(id);
    }

    /** Every entry that is here, newest first. It reads the whole log. */
    List<SignedRecord> all() throws IOException {
        return readable(downTo(0).values());
    }

    /** Notes in the profile what is new, and packs the profile's older copies once they are many. */
    void keep(Packing packing) {
        try {
            List<SignedRecord> newestFirst =
                    links.values().stream().sorted(NEWEST_FIRST).toList();
            Set<Id> old = new HashSet<>();
            if (gap().isEmpty() && links.size() >= packing.packSeenAt()) {
                newestFirst.stream().skip(packing.grace()).forEach(link -> old.add(link.id()));
                old.retainAll(followed);
            }
            for (SignedRecord link : newestFirst.reversed()) {
                if (!kept.containsKey(link.id()) && !old.contains(link.id())) {
                    keepLoose(link);
                }
            }
            if (!old.isEmpty()) {
                new Archiver(rules, seen).archive(old.stream().map(links::get).toList(), Map.of());
                for (Envelope entry : kept.values()) {
                    if (seen.hasArchived(entry)) {
                        old.add(entry.id());
                    }
                }
                seen.folder().log().delete(old);
            }
        } catch (IOException e) {
            obstacles.add(Chain.notKept(seen.folder().log().path(), e));
        }
    }

    /** An entry that is only passed through on the way down is kept once the log is whole, and then in an archive. */
    private void keepLoose(SignedRecord link) throws IOException {
        RecordFolder log = seen.folder().log();
        if (!followed.contains(link.id())) {
            log.write(link.bytes());
        } else if (gap().isEmpty() || stored.containsKey(link.id())) {
            log.addSpare(link.bytes());
        }
    }

    /** A torn spare copy counts by its name. */
    private void checkStorageIsNotBehind() throws IOException {
        Set<Id> wanted = new HashSet<>(kept.keySet());
        wanted.addAll(seen.loose().keySet());
        for (Id id : wanted) {
            if (!stored.containsKey(id) && storage.entry(id).isEmpty()) {
                obstacles.add(CloisterException.syncing(rules.behind()));
                return;
            }
        }
    }

    /** From the top down, so that only new heads cost a signature check. What does not verify is forged, and skipped. */
    private void gather(Sieve sieve) throws IOException {
        Map<Id, Envelope> found = new HashMap<>(stored);
        found.putAll(kept);
        Set<Id> archivedOnly = new HashSet<>();
        for (Envelope tip : storage.tipsOf(storage.archives(), sieve, obstacles)) {
            if (found.putIfAbsent(tip.id(), tip) == null) {
                archivedOnly.add(tip.id());
            }
        }
        List<Envelope> candidates = new ArrayList<>(found.values());
        candidates.sort(Comparator.comparingLong(Envelope::allegedHeight).reversed());
        List<Envelope> explained = new ArrayList<>();
        for (Envelope entry : candidates) {
            if (seen.hasArchived(entry)) {
                continue;
            }
            boolean isExplained = !links.isEmpty()
                    && !kept.containsKey(entry.id())
                    && entry.allegedHeight() < floor
                    && ((archivedOnly.contains(entry.id()) && followed.contains(entry.id()))
                            || storage.claimsFollowed(entry));
            if (isExplained) {
                explained.add(entry);
            } else {
                accept(entry);
            }
        }
        explained.stream().filter(entry -> entry.allegedHeight() >= floor).forEach(this::accept);
    }

    /** Fetches the parents that are not in hand, down to the floor or to what is settled. False if one is missing. */
    private boolean descend() throws IOException {
        boolean whole = true;
        for (Deque<Id> next = new ArrayDeque<>(followed); !next.isEmpty(); ) {
            Id id = next.remove();
            if (links.containsKey(id) || isSettled(id)) {
                continue;
            }
            Optional<Envelope> parent = storage.entry(id);
            whole &= parent.isPresent();
            if (parent.isPresent() && parent.get().allegedHeight() >= floor) {
                accept(parent.get()).ifPresent(link -> next.addAll(link.parents()));
            }
        }
        return whole;
    }

    private boolean isSettled(Id id) throws IOException {
        for (Pack archive : seen.archives()) {
            if (Shelf.lists(archive, id)) {
                return true;
            }
        }
        return false;
    }

    private Optional<SignedRecord> accept(Envelope entry) {
        boolean vouched = followed.contains(entry.id()) || kept.containsKey(entry.id());
        Optional<SignedRecord> verified = vouched ? Optional.of(entry.vouchedFor()) : verify(entry);
        verified.ifPresent(link -> {
            link.tooNew().ifPresent(obstacles::add);
            links.put(link.id(), link);
            followed.addAll(link.parents());
            floor = Math.min(floor, link.height());
        });
        return verified;
    }

    /** The same key signs other kinds too, and anyone can copy one of those in among the entries. */
    private Optional<SignedRecord> verify(Envelope entry) {
        return entry.verify(rules.scope(), rules.signer())
                .filter(record -> record.is(rules.kind()) || record.tooNew().isPresent());
    }

    private Map<Id, SignedRecord> downTo(long height) throws IOException {
        Map<Id, SignedRecord> all = new HashMap<>(links);
        for (Deque<Id> next = new ArrayDeque<>(followed); !next.isEmpty(); ) {
            Id id = next.remove();
            Optional<Envelope> entry = all.containsKey(id) ? Optional.empty() : find(id);
            if (entry.isPresent() && entry.get().allegedHeight() >= height) {
                SignedRecord link = entry.get().vouchedFor();
                all.put(id, link);
                next.addAll(link.parents());
            }
        }
        return all;
    }

    /** A collection may have moved it since the listing. */
    private Optional<Envelope> find(Id id) throws IOException {
        Optional<Envelope> entry = storage.entry(id);
        if (entry.isEmpty()) {
            entry = seen.entry(id);
        }
        return entry.isPresent() ? entry : storage.latest().entry(id);
    }

    private List<SignedRecord> headsAmong(Collection<SignedRecord> all) {
        Set<Id> parents = new HashSet<>();
        all.stream().filter(link -> link.is(rules.kind())).forEach(link -> parents.addAll(link.parents()));
        seen.archives().forEach(archive -> parents.addAll(archive.cover().follows()));
        return readable(
                all.stream().filter(link -> !parents.contains(link.id())).toList());
    }

    private List<SignedRecord> readable(Collection<SignedRecord> some) {
        return some.stream()
                .filter(link -> link.is(rules.kind()))
                .sorted(NEWEST_FIRST)
                .toList();
    }
}
