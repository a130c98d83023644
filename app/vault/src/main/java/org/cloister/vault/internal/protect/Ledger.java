package org.cloister.vault.internal.protect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.jspecify.annotations.Nullable;

/**
 * What each name of a protected vault stands for, kept in storage and held against the profile's anchor. It is safe to
 * use from many threads, and sees other processes' changes at once. Reading writes nothing to storage.
 */
public final class Ledger {
    /** How long after the last sign of sync a difference between files and ledger still counts as lag. */
    private static final Duration LAG = Duration.ofMinutes(10);

    private static final String WAY_ON = " Put the newer files back. If you have restored a backup on purpose, the"
            + " vault's owner accepts it with `cloister protect --reset`.";

    private final Site site;
    private final boolean isShared;
    private final Secrets secrets;
    private final Anchor anchor;
    private final Roots roots;
    private final HashTree tree;
    private final Shelf pages;

    private @Nullable State state;
    private volatile @Nullable State accepted;
    private long self = Clock.NOBODY;

    /** Also what the anchor could not take, in a profile that is read-only or on a full disk. */
    private Clock seen = Clock.ZERO;

    /**
     * Reads nothing yet. The key stays the caller's.
     *
     * @param isShared whether the vault has members, whose first files may arrive before any root of theirs
     */
    public Ledger(Site site, byte[] nameKey, boolean isShared) {
        this.site = site;
        this.isShared = isShared;
        this.secrets = new Secrets(nameKey, site.era());
        this.anchor = site.anchor();
        this.roots = new Roots(site.stored(), secrets);
        this.tree = new HashTree(new Shelf(site.stored().resolve("nodes"), secrets), secrets);
        this.pages = new Shelf(site.stored().resolve("pages"), secrets);
    }

    /**
     * What the ledger says now: the same object for as long as nothing has changed.
     *
     * @throws CloisterException if storage is behind what this profile has seen
     */
    public synchronized State state() throws IOException {
        // In this order, since a writer in another process raises the anchor after it has written its root.
        Anchor.Marks marks = anchor.read();
        boolean isFirst = state == null;
        if (roots.refresh() || state == null) {
            state = new State(roots.readable(), tree, () -> lost(tree.shelf().folder()));
        }
        self = marks.self();
        seen = seen.join(marks.seen());
        if (state.roots().isEmpty() || !state.clock().covers(seen)) {
            throw behind(state);
        }
        // Whoever wrote this profile's own root is about to anchor it, unless they have crashed.
        if (isFirst
                ? !seen.covers(state.clock())
                : !seen.join(state.clock().only(self)).covers(state.clock())) {
            note(state.clock());
        }
        seen = seen.join(state.clock());
        accepted = state;
        return state;
    }

    /** What {@link #state} last gave, without a look at storage. */
    public State lastState() throws IOException {
        State last = accepted;
        return last != null ? last : state();
    }

    /** Why nothing may be written now, if there is a reason. */
    public synchronized Optional<CloisterException> obstacle() throws IOException {
        try {
            return state().isForked()
                    ? Optional.of(forked())
                    : roots.unreadable().map(this::lost);
        } catch (CloisterException e) {
            return Optional.of(e);
        }
    }

    /** Whether this profile wrote the line, so that all that it speaks of has been in this machine's storage. */
    public synchronized boolean isOwn(Line line) {
        return line.writer() == self;
    }

    /**
     * Whether sync can explain that storage differs from the ledger at these places. A file that has not arrived looks
     * just like one that is held back, so this decides only how the refusal is worded.
     */
    public synchronized boolean mayLag(Path... stored) {
        List<Path> signs = new ArrayList<>();
        for (long writer : seen.counts().keySet()) {
            if (writer != self) {
                signs.add(anchor.markOf(writer, seen.of(writer)));
            }
        }
        return (isShared || !signs.isEmpty())
                && Stream.concat(signs.stream(), Stream.of(stored)).anyMatch(Ledger::hasJustChanged);
    }

    synchronized void syncRoots() throws IOException {
        roots.sync();
    }

    Site site() {
        return site;
    }

    Secrets secrets() {
        return secrets;
    }

    Roots roots() {
        return roots;
    }

    HashTree tree() {
        return tree;
    }

    Shelf pages() {
        return pages;
    }

    /** The refusal for a file of the ledger's own that cannot be read. */
    CloisterException lost(Path stored) {
        return mayLag(stored)
                ? notArrived()
                : CloisterException.damaged("The record of what the vault holds is damaged or has been rolled back, in "
                        + stored + "." + WAY_ON);
    }

    static CloisterException rolledBack(String evidence) {
        return CloisterException.damaged("The vault has been rolled back: " + evidence + "." + WAY_ON);
    }

    private CloisterException behind(State found) {
        if (seen.total() == 0) {
            return notArrived();
        } else if (roots.unreadable().isPresent()) {
            return lost(roots.unreadable().get());
        } else if (mayAwaitRoots(found)) {
            return notArrived();
        } else if (found.roots().isEmpty()) {
            return CloisterException.damaged("The vault has been rolled back, or its owner has reset its protection"
                    + " since it was unlocked: " + site.stored() + " has lost the record of what it holds." + WAY_ON);
        }
        return rolledBack(
                found.counter() < seen.total()
                        ? "storage is at change " + found.counter() + ", and this profile has seen change "
                                + seen.total()
                        : "storage lacks changes that this profile has seen");
    }

    /** A sync client may take a root away while it replaces it, or delete a ledger before the list that ends its era is here. */
    private boolean mayAwaitRoots(State found) {
        Path ledgers = Disk.parentOf(site.stored());
        boolean onlyLacksFiles = found.roots().isEmpty()
                || seen.counts().keySet().stream()
                        .filter(writer -> found.clock().of(writer) < seen.of(writer))
                        .allMatch(writer -> writer != self && !roots.hasFileOf(writer));
        return onlyLacksFiles && Files.isDirectory(ledgers) && mayLag(site.stored(), ledgers);
    }

    /** An anchor that a power cut left ahead of storage would look like a rollback. */
    private void note(Clock clock) {
        try {
            roots.sync();
            anchor.raise(clock);
        } catch (IOException _) {
            // Reading goes on, and this process remembers.
        }
    }

    private static CloisterException notArrived() {
        return CloisterException.syncing("The record of what this protected vault holds has not arrived whole. Let it"
                + " finish syncing, then try again. If it has, its owner must run `cloister protect --reset`.");
    }

    private static CloisterException forked() {
        return CloisterException.syncing("This protected vault was written in two places at once. Nothing is lost, but"
                + " nothing more can be written. Let both finish syncing, then run `cloister check --repair` in one.");
    }

    private static boolean hasJustChanged(Path file) {
        try {
            Instant changed = Files.getLastModifiedTime(file, NOFOLLOW_LINKS).toInstant();
            return Duration.between(changed, Instant.now()).abs().compareTo(LAG) < 0;
        } catch (IOException _) {
            return false;
        }
    }
}
