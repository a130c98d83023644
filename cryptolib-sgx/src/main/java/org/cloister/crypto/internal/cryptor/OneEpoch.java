package org.cloister.crypto.internal.cryptor;

import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;

/** A caller's key in place of a keyring: it is always fresh, and every header is tried against it. */
public final class OneEpoch implements Epochs {
    private final Epoch epoch;

    public OneEpoch(Engine engine, Key key) {
        epoch = new Epoch(Id.of(engine.commit(key, Context.of("library-epoch"))), key);
    }

    @Override
    public Epoch forWriting() {
        return epoch;
    }

    @Override
    public boolean isFresh(Epoch opened) {
        return true;
    }

    @Override
    public List<Epoch> withHint(int hint) {
        return all();
    }

    @Override
    public List<Epoch> all() {
        return List.of(epoch);
    }

    @Override
    public CloisterException whyNot(int hint) {
        return CloisterException.noAccess("This file was written under another key.");
    }

    @Override
    public boolean allowsLegacyFiles() {
        return false;
    }
}
