package org.cloister.team.internal.model;

/** What a grant or an ungrant does to one person. */
public record GrantChange(Address address, Holding before, Holding after) {
    public Holding given() {
        return after.beyond(before);
    }

    /** Unless this is empty, the change starts an attribute epoch. */
    public Holding taken() {
        return before.beyond(after);
    }

    public boolean isEmpty() {
        return before.equals(after);
    }
}
