package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.team.internal.format.ObjectSource;

/** Objects that are held in memory, and reach no disk unless the caller copies them there. */
public final class Scratch implements Authority.Storage {
    private final Map<Id, byte[]> stored = new LinkedHashMap<>();
    private final ObjectSource below;

    public Scratch() {
        this(id -> {
            throw new IllegalStateException("nothing was stored as " + id);
        });
    }

    /** What was not stored here is loaded from below. */
    public Scratch(ObjectSource below) {
        this.below = below;
    }

    @Override
    public byte[] load(byte[] id) throws IOException {
        byte[] record = stored.get(Id.of(id));
        return record != null ? record : below.read(Id.of(id));
    }

    @Override
    public void store(byte[] record) {
        stored.put(Id.hash(record), record);
    }

    public Collection<byte[]> records() {
        return stored.values();
    }

    public void copyTo(Authority.Storage target) throws IOException {
        for (byte[] record : stored.values()) {
            target.store(record);
        }
    }
}
