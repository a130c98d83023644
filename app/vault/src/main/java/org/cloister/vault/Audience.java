package org.cloister.vault;

import java.nio.file.Path;
import java.util.List;
import org.cloister.team.Address;
import org.jspecify.annotations.Nullable;

/**
 * Who can read a vault besides its owners, by what storage says. No password has vouched for it.
 *
 * <p>Those who have lost access since the last rekey may have kept keys. These open what was written before, and the
 * names of all files.
 *
 * @param removed who has left one of the groups, and is in none of the others; sorted
 * @param unshared the groups that the vault is no longer shared with
 */
public record Audience(VaultMode mode, List<Readers> groups, List<Address> removed, List<String> unshared) {
    /**
     * A group that the vault is shared with.
     *
     * @param team null if the profile does not know it
     * @param members sorted; empty if the team is unknown or there is an obstacle
     * @param obstacle why the team's folder cannot be read as it is
     */
    public record Readers(
            VaultInfo.Share share,
            @Nullable Team team,
            List<Address> members,
            @Nullable String obstacle) {}

    /** The team that a group is in. */
    public record Team(String name, Path folder) {}

    /** Whether a rekey would shut anyone out. */
    public boolean hasFormerReaders() {
        return !removed.isEmpty() || !unshared.isEmpty();
    }
}
