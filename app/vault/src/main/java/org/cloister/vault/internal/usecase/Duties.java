package org.cloister.vault.internal.usecase;

/** What a profile is to a team, so that a front offers only what it may do. An auditor approves every device. */
public record Duties(boolean administers, boolean audits, boolean twoPerson) {
    /** Whether it is the one to create groups and add to them, through {@link TeamView#admit}. */
    public boolean addsToGroups() {
        return twoPerson ? audits : administers;
    }

    /** Whether it holds either of the team's keys. */
    public boolean holdsKey() {
        return administers || audits;
    }
}
