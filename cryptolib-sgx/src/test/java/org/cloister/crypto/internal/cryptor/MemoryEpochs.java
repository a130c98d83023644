package org.cloister.crypto.internal.cryptor;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.record.Id;

/** A keyring in memory, in which only the newest epoch is fresh. */
public final class MemoryEpochs implements Epochs {
    private final Engine engine;
    private final List<Epoch> epochs = new CopyOnWriteArrayList<>();
    private final AtomicInteger checksUntilRotation = new AtomicInteger(-1);
    private volatile boolean legacyAllowed;
    private volatile CloisterException refusal;

    public MemoryEpochs(Engine engine) {
        this.engine = engine;
        rotate();
    }

    /** What a reader keeps who gets no later epoch. */
    public MemoryEpochs keptByRemovedMember() {
        MemoryEpochs kept = new MemoryEpochs(engine);
        kept.epochs.addAll(0, epochs);
        kept.legacyAllowed = true;
        return kept;
    }

    /** A removal arrives. */
    public Epoch rotate() {
        return add(Id.random());
    }

    /** A removal arrives once freshness has been checked this many more times. */
    public void rotateAfter(int checks) {
        checksUntilRotation.set(checks);
    }

    public Epoch add(Id id) {
        Epoch epoch = new Epoch(id, engine.generate());
        epochs.add(epoch);
        return epoch;
    }

    public void allowLegacyFiles(boolean allowed) {
        legacyAllowed = allowed;
    }

    /** Refuses writes from now on, or with null allows them again. */
    public void refuseWrites(CloisterException why) {
        refusal = why;
    }

    @Override
    public Epoch forWriting() throws IOException {
        if (refusal != null) {
            throw new CloisterException(refusal.reason(), refusal.getMessage(), null);
        }
        return epochs.getLast();
    }

    @Override
    public boolean isFresh(Epoch epoch) throws IOException {
        if (checksUntilRotation.getAndDecrement() == 0) {
            rotate();
        }
        return epoch.equals(forWriting());
    }

    @Override
    public List<Epoch> withHint(int hint) {
        return epochs.stream().filter(epoch -> epoch.hint() == hint).toList();
    }

    @Override
    public List<Epoch> all() {
        return List.copyOf(epochs);
    }

    @Override
    public CloisterException whyNot(int hint) {
        return CloisterException.syncing("Its epoch has not arrived.");
    }

    @Override
    public boolean allowsLegacyFiles() {
        return legacyAllowed;
    }
}
