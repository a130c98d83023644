package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;

/**
 * A short signed, hash-chained history, such as a vault's access lists, as storage and the profile together know it.
 *
 * <p>The profile keeps each link that it has seen, so the chain never goes backwards (R7). Reading may go on with what
 * is here. Writing needs a chain with no {@linkplain #obstacle obstacle}: whole, unforked, and all in storage.
 */
public final class Chain {
    /**
     * Which records belong to a chain, and how to speak of it.
     *
     * @param name such as "The log of the team Acme"
     * @param merger who can end a fork
     * @param repair the command that undoes a restore
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Rules(Kind kind, Id scope, byte[] signer, String name, String merger, String repair) {
        public String notWhole() {
            return name + " has not arrived whole. Let its folder finish syncing, then try again.";
        }

        public String forked() {
            return name + " was changed in two places at once. Nobody can write until " + merger
                    + " has merged the two.";
        }

        public String behind() {
            return name + " is behind what this profile has already seen. Let its folder finish syncing;"
                    + " if it was restored from a backup, run `" + repair + "`.";
        }
    }

    private final Rules rules;
    private final List<SignedRecord> links = new ArrayList<>();
    private final Set<Id> followed = new HashSet<>();
    private final List<CloisterException> obstacles = new ArrayList<>();

    private Chain(Rules rules) {
        this.rules = rules;
    }

    /** Reads the chain, and adds to {@code seen} what is new in it. */
    public static Chain read(Rules rules, RecordFolder storage, RecordFolder seen) throws IOException {
        Chain chain = new Chain(rules);
        SortedMap<Id, List<Path>> kept = seen.list();
        List<Envelope> found = chain.readStorage(storage);
        chain.readOnlySeen(found, seen, kept);
        chain.verify(found);
        chain.checkWhole();
        chain.keep(seen, kept.keySet());
        return chain;
    }

    /** The verified links that this release can read, newest first. */
    public List<SignedRecord> links() {
        return links.stream().filter(link -> link.is(rules.kind())).toList();
    }

    /** The links that no other follows, newest first. There are several in a fork, or while links are missing. */
    public List<SignedRecord> heads() {
        List<SignedRecord> readable = links();
        Set<Id> parents = new HashSet<>();
        readable.forEach(link -> parents.addAll(link.parents()));
        return readable.stream().filter(link -> !parents.contains(link.id())).toList();
    }

    /** Why nothing may be written on the strength of this chain. */
    public Optional<CloisterException> obstacle() {
        return gap().or(() ->
                heads().size() == 1 ? Optional.empty() : Optional.of(CloisterException.syncing(rules.forked())));
    }

    /** Any obstacle but a fork: what keeps a fork from being merged, too. */
    public Optional<CloisterException> gap() {
        return Obstacles.gravest(obstacles);
    }

    /** The links that others follow, whether or not they are here. */
    public Set<Id> named() {
        return Set.copyOf(followed);
    }

    /** All that is wrong with the chain as a whole, where {@link #obstacle} gives only the gravest. */
    public List<Finding> findings(RecordCheck stored, RecordFolder seen, Path folder) throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (SignedRecord link : links) {
            Obstacles.throwGravest(link.tooNew().stream().toList());
        }
        stored.behind(seen, rules.behind()).ifPresent(findings::add);
        if (!isWhole()) {
            findings.add(Finding.Kind.SYNCING.at(folder, rules.notWhole()));
        } else if (heads().size() > 1) {
            findings.add(Finding.Kind.FORK.at(folder, rules.forked()));
        }
        return findings;
    }

    /** The obstacle of a profile that cannot keep what it has seen, and so could be led back behind it. */
    public static CloisterException notKept(Path folder, IOException cause) {
        return new CloisterException(
                CloisterException.Reason.SYNCING,
                "The profile could not note what it has seen in " + folder
                        + ". Free some space or make the folder writable, then try again.",
                cause);
    }

    private List<Envelope> readStorage(RecordFolder storage) throws IOException {
        List<Envelope> found = new ArrayList<>();
        Sieve sieve = new Sieve(rules);
        // One that cannot be read is an obstacle: it may be the very removal that a writer must not miss.
        storage.readEach(
                obstacles,
                (_, bytes) -> Envelope.parse(bytes).flatMap(sieve::pass).ifPresent(found::add));
        return found;
    }

    private void readOnlySeen(List<Envelope> found, RecordFolder seen, SortedMap<Id, List<Path>> kept)
            throws IOException {
        Set<Id> lost = new HashSet<>(kept.keySet());
        found.forEach(envelope -> lost.remove(envelope.id()));
        if (!lost.isEmpty()) {
            obstacles.add(CloisterException.syncing(rules.behind()));
        }
        for (Id id : lost) {
            try {
                Envelope.parse(seen.read(id, kept.getOrDefault(id, List.of()))).ifPresent(found::add);
            } catch (CloisterException e) {
                // A torn spare copy. Its name alone keeps storage counted as behind.
            }
        }
    }

    /** From the top down, so that only heads cost a signature check. What does not verify is forged, and skipped. */
    private void verify(List<Envelope> found) {
        found.sort(Comparator.comparingLong(Envelope::allegedHeight).reversed().thenComparing(Envelope::id));
        for (Envelope envelope : found) {
            Optional<SignedRecord> verified = followed.contains(envelope.id())
                    ? Optional.of(envelope.vouchedFor())
                    : envelope.verify(rules.scope(), rules.signer());
            verified.ifPresent(this::accept);
        }
    }

    private void accept(SignedRecord record) {
        Optional<CloisterException> tooNew = record.tooNew();
        tooNew.ifPresent(obstacles::add);
        // The same key signs other kinds too, and anyone can copy one of those in among the links.
        if (tooNew.isPresent() || record.is(rules.kind())) {
            links.add(record);
            followed.addAll(record.parents());
        }
    }

    private void checkWhole() {
        if (!isWhole()) {
            obstacles.add(CloisterException.syncing(rules.notWhole()));
        }
    }

    private boolean isWhole() {
        Set<Id> here = new HashSet<>();
        links.forEach(link -> here.add(link.id()));
        return !links().isEmpty() && here.containsAll(followed);
    }

    private void keep(RecordFolder seen, Set<Id> kept) {
        try {
            for (SignedRecord link : links.reversed()) {
                if (kept.contains(link.id())) {
                    continue;
                }
                if (followed.contains(link.id())) {
                    seen.addSpare(link.bytes());
                } else {
                    seen.write(link.bytes());
                }
            }
        } catch (IOException e) {
            obstacles.add(notKept(seen.path(), e));
        }
    }
}
