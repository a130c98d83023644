package org.cloister.vault.internal.model;

/** What a server's user may do with an entry. Each right includes those before it. */
public enum Right {
    /** The entry is not there for them. */
    NONE,
    /** Read a file, or list a folder. */
    READ,
    /** Replace a file, or add to a folder; with the same right on its folder, move or delete the entry. */
    WRITE,
    /** Read and change the entry's permissions. */
    OWN;

    public boolean includes(Right other) {
        return compareTo(other) >= 0;
    }
}
