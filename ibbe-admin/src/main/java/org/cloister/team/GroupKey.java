package org.cloister.team;

import org.cloister.crypto.Key;

/** The key that a group's members share in one epoch: the time between two removals. The caller closes it. */
public final class GroupKey implements AutoCloseable {
    private final String epoch;
    private final Key key;

    GroupKey(String epoch, Key key) {
        this.epoch = epoch;
        this.key = key;
    }

    /** The epoch's name, in 64 hexadecimal digits. It is no secret: store it beside what the key encrypts. */
    public String epoch() {
        return epoch;
    }

    /** The key, in the profile's engine. */
    public Key key() {
        return key;
    }

    /** Wipes the key. */
    @Override
    public void close() {
        key.close();
    }
}
