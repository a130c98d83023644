package org.cloister.vault.internal.usecase;

import java.time.Instant;
import java.util.List;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.keyring.Grant;
import org.jspecify.annotations.Nullable;

/**
 * What a vault says of itself. No password has vouched for it.
 *
 * @param format the version of its mode's format
 * @param id that of an {@code sgx} vault
 * @param isProtected against rollback
 */
public record VaultInfo(
        VaultMode mode, int format, String cipher, @Nullable String id, List<Share> shares, boolean isProtected) {
    /**
     * A group or a policy that the vault is shared with.
     *
     * @param name the group's, or the policy's canonical text
     */
    public record Share(String name, boolean isPolicy, Address sharedBy, Instant time) {
        static Share of(Grant grant) {
            return new Share(
                    grant.grantee().name(),
                    grant.isByPolicy(),
                    grant.sharer().identity().address(),
                    grant.time());
        }
    }

    /** Whether it is in a format of Cryptomator's that is only read, until it is upgraded. */
    public boolean isOldFormat() {
        return mode == VaultMode.V1 && format < 8;
    }
}
