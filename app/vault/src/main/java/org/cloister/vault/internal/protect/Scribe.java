package org.cloister.vault.internal.protect;

import java.io.IOException;
import java.nio.channels.FileLock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.disk.VaultLocks;
import org.jspecify.annotations.Nullable;

/**
 * Writes a ledger. Each change goes nodes, root, anchor, TPM, and each is durable before the next: whatever a crash leaves,
 * storage is never behind what it is held against. Threads and processes of one machine take turns.
 */
public final class Scribe {
    /** So many settled lines gather in the root before they move into the tree. */
    private static final int RECENT_LINES = 64;

    private static final Duration WAIT = Duration.ofSeconds(60);
    private static final Duration PAUSE = Duration.ofMillis(1);

    /** Each crash can leave the TPM one behind. A root that is far ahead must not wear it out. */
    private static final int MOST_MISSED_TICKS = 16;

    private interface Work {
        void run() throws IOException;
    }

    private final Ledger ledger;
    private final Anchor anchor;
    private final VaultLocks locks;
    private @Nullable TpmCounter tpm;

    public Scribe(Ledger ledger) throws IOException {
        this.ledger = ledger;
        this.anchor = ledger.site().anchor();
        this.locks = new VaultLocks(ledger.site().folder());
    }

    public Ledger ledger() {
        return ledger;
    }

    /**
     * Writes the first root of an era. Nothing counts until the owner's list names that era, so the TPM's counter is left
     * for {@link #unlock} to raise.
     */
    public void start(Map<Name, Version> contents, @Nullable TpmCounter counter) throws IOException {
        long tick = counter == null ? 0 : counter.create() + 1;
        long self = anchor.self();
        Clock clock = anchor.draw(self, Clock.ZERO);
        List<Line> lines = contents.entrySet().stream()
                .map(entry -> new Line(entry.getKey(), List.of(entry.getValue()), false, self, clock.of(self)))
                .toList();
        publish(self, new Root(clock, tick, edit().apply(MultisetHash.EMPTY, lines), Map.of()));
        if (counter != null) {
            anchor.nameTpm(counter.tcti());
        }
        anchor.sync();
    }

    /** Refuses a vault that is behind the profile or its TPM. From here on each change counts in that TPM too. */
    public void unlock() throws IOException {
        Optional<String> tcti = anchor.tpm();
        if (tcti.isPresent()) {
            locked(() -> holdAgainst(new TpmCounter(tcti.get(), ledger.site().vault())));
        }
        ledger.state();
    }

    /** Has this profile hold a ledger that is in use against a TPM. */
    public void adopt(TpmCounter counter) throws IOException {
        locked(() -> {
            if (!ledger.state().namesTpm()) {
                Root last = onlyRoot();
                long self = anchor.self();
                publish(
                        self,
                        new Root(anchor.draw(self, last.clock()), counter.create() + 1, last.tree(), last.recent()));
            }
            holdAgainst(counter);
            anchor.nameTpm(counter.tcti());
        });
    }

    /** Allows more versions for some names, durably, before storage is changed. */
    public void announce(Map<Name, List<Version>> additions) throws IOException {
        locked(() -> {
            Map<Name, List<Version>> both = new HashMap<>();
            for (Map.Entry<Name, List<Version>> added : additions.entrySet()) {
                both.put(
                        added.getKey(),
                        Stream.concat(ledger.state().versionsOf(added.getKey()).stream(), added.getValue().stream())
                                .distinct()
                                .toList());
            }
            write(both, false);
        });
    }

    /** Allows only these versions, once storage has them durably. */
    public void commit(Map<Name, List<Version>> versions) throws IOException {
        locked(() -> {
            Set<Version> dropped = new HashSet<>();
            for (Name name : versions.keySet()) {
                dropped.addAll(ledger.state().versionsOf(name));
            }
            write(versions, true);
            versions.values().forEach(kept -> kept.forEach(dropped::remove));
            ledger.pages().delete(Chunks.labelsOf(dropped));
        });
    }

    /** Has the TPM, if there is one, refuse the roots that were written without it. They all have the same tick. */
    public void tick() throws IOException {
        if (tpm != null) {
            commit(Map.of());
        }
    }

    /** Joins the roots of writers who were at work at once, and returns false if there were none. */
    public boolean merge() throws IOException {
        boolean isForked = ledger.state().isForked();
        if (isForked) {
            locked(() -> {
                State state = ledger.state();
                long self = anchor.self();
                Clock clock = anchor.draw(self, state.clock());
                List<Line> lines = state.allLines().stream()
                        .map(line -> line.writer() == Clock.NOBODY
                                ? new Line(line.name(), line.versions(), true, self, clock.of(self))
                                : line)
                        .toList();
                TreeEdit edit = edit();
                publish(
                        self,
                        new Root(
                                clock, state.tick(), edit.apply(MultisetHash.EMPTY, settled(lines)), unsettled(lines)));
                anchor.sync();
                edit.deleteAllOthers();
            });
        }
        return isForked;
    }

    private void write(Map<Name, List<Version>> changes, boolean isCommit) throws IOException {
        Root last = onlyRoot();
        long self = anchor.self();
        Clock clock = anchor.draw(self, last.clock());
        long tick = last.tick() + (isCommit && tpm != null ? 1 : 0);
        Map<Name, Line> recent = new HashMap<>(last.recent());
        changes.forEach((name, versions) -> recent.put(name, new Line(name, versions, false, self, clock.of(self))));
        List<Line> settled = settled(recent.values());
        if (settled.size() > RECENT_LINES) {
            TreeEdit edit = edit();
            publish(self, new Root(clock, tick, edit.apply(last.tree(), settled), unsettled(recent.values())));
            edit.deleteReplaced();
        } else {
            publish(self, new Root(clock, tick, last.tree(), recent));
        }
        if (isCommit) {
            anchor.sync();
            if (tpm != null) {
                tpm.increment();
            }
        }
    }

    private void publish(long self, Root root) throws IOException {
        ledger.roots().write(self, root);
        anchor.raise(root.clock());
    }

    private void holdAgainst(TpmCounter counter) throws IOException {
        long tick = ledger.state().tick();
        long value = counter.read()
                .orElseThrow(() -> CloisterException.damaged("The TPM at " + counter.tcti() + " does not have this"
                        + " vault's counter, so a rollback cannot be ruled out. If it is new or has been cleared, the"
                        + " vault's owner starts again with `cloister protect --reset`."));
        if (value > tick) {
            throw Ledger.rolledBack("storage has the TPM's counter at " + tick + ", and the TPM has it at " + value);
        } else if (value < tick) {
            ledger.syncRoots();
            for (long at = value; at < Math.min(tick, value + MOST_MISSED_TICKS); at++) {
                counter.increment();
            }
        }
        tpm = counter;
    }

    private Root onlyRoot() throws IOException {
        Obstacles.throwGravest(ledger.obstacle().stream().toList());
        return ledger.state().roots().getFirst();
    }

    private TreeEdit edit() {
        return new TreeEdit(
                ledger.tree(), () -> ledger.lost(ledger.tree().shelf().folder()));
    }

    private static List<Line> settled(Collection<Line> lines) {
        return lines.stream().filter(Line::isSettled).toList();
    }

    private static Map<Name, Line> unsettled(Collection<Line> lines) {
        return lines.stream().filter(line -> !line.isSettled()).collect(Collectors.toMap(Line::name, line -> line));
    }

    private synchronized void locked(Work work) throws IOException {
        for (long start = System.nanoTime(); System.nanoTime() - start < WAIT.toNanos(); ) {
            try (FileLock lock = locks.tryLedger()) {
                if (lock != null) {
                    work.run();
                    return;
                }
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new BusyException(
                ledger.site().folder(),
                "another Cloister has stopped in the middle of changing this vault. Resume it or end it");
    }
}
