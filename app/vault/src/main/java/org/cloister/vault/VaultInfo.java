package org.cloister.vault;

import java.time.Instant;
import java.util.List;
import org.cloister.team.Address;
import org.jspecify.annotations.Nullable;

/**
 * What a vault says of itself. No password has vouched for it.
 *
 * @param format the version of its mode's format
 * @param id that of an {@code sgx} vault
 */
public record VaultInfo(
        VaultMode mode, int format, String cipher, @Nullable String id, List<Share> shares) {
    /** A group that the vault is shared with. */
    public record Share(String group, Address sharedBy, Instant time) {}

    /** Whether it is in a format of Cryptomator's that is only read, until it is upgraded. */
    public boolean isOldFormat() {
        return mode == VaultMode.V1 && format < 8;
    }
}
