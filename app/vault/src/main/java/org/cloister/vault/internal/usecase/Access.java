package org.cloister.vault.internal.usecase;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.jspecify.annotations.Nullable;

/**
 * Who can read a vault besides its owners, or could at some time in a period, by its access lists and its teams' logs.
 * Whoever shows this must also show its {@link #caveats}.
 *
 * @param period null for the present
 * @param ways oldest first
 */
public record Access(VaultMode mode, @Nullable Period period, List<Way> ways) {
    /** What no list of readers can show. */
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>(List.of(
                "Someone who is added to a group later can read the older files too.",
                "Someone who was removed keeps what they could read before."));
        if (ways.stream().anyMatch(way -> way.share().isPolicy())) {
            caveats.add("Both hold for a policy too. Machines that get attributes from a monitor are not listed.");
        }
        return caveats;
    }

    /**
     * One unbroken share with a group or a policy.
     *
     * @param team its name; null if the profile does not know it
     * @param ended when the share did, if it has
     * @param readers by address, then by time
     * @param obstacle why the readers cannot be told; there are none then
     */
    public record Way(
            VaultInfo.Share share,
            @Nullable String team,
            @Nullable Instant ended,
            List<Reader> readers,
            @Nullable CloisterException obstacle) {}

    /**
     * Someone who was in the group, or met the policy, while it had the share.
     *
     * @param until null if both still hold
     * @param hasDevice whether they also had an enrolled device at the time asked about, without which they had no key
     */
    public record Reader(
            Address address, Instant since, @Nullable Instant until, boolean hasDevice) {}
}
