package org.cloister.vault.internal.usecase;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.cloister.team.internal.model.Address;
import org.jspecify.annotations.Nullable;

/**
 * Who can read a vault besides its owners, by what storage says. No password has vouched for it.
 *
 * <p>Those who have lost access since the last rekey may have kept keys. These open what was written before, and the
 * names of all files.
 *
 * @param removed who has left a group or stopped meeting a policy, and has no other way in; sorted
 * @param unshared the groups and policies that the vault is no longer shared with
 */
public record Audience(VaultMode mode, List<Readers> shares, List<Address> removed, List<String> unshared) {
    /**
     * A group or a policy that the vault is shared with.
     *
     * @param team null if the profile does not know it
     * @param members who is in the group or meets the policy, sorted; empty if the team is unknown or there is an
     *     obstacle
     * @param obstacle why the team's folder cannot be read as it is
     */
    public record Readers(
            VaultInfo.Share share,
            @Nullable Team team,
            List<Address> members,
            @Nullable String obstacle) {}

    /** The team that a share is in. */
    public record Team(String name, Path folder) {}

    /** Whether a rekey would shut out any of these people. */
    public boolean hasFormerReaderAmong(Collection<Address> people) {
        return people.stream().anyMatch(Set.copyOf(removed)::contains);
    }

    /** Whether a rekey would shut anyone out. */
    public boolean hasFormerReaders() {
        return !removed.isEmpty() || !unshared.isEmpty();
    }
}
