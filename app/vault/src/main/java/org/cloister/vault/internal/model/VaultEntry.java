package org.cloister.vault.internal.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file, folder or link in a vault.
 *
 * @param path from the vault's root, as in {@code /a/b}
 * @param size of the cleartext; 0 for a folder
 * @param linkTarget set for a link alone
 * @param conflictCopyOf for a sync client's conflict copy, the name that it competes for
 */
public record VaultEntry(
        String path,
        Type type,
        long size,
        Instant modified,
        @Nullable String linkTarget,
        @Nullable String conflictCopyOf) {
    public enum Type {
        FILE,
        DIR,
        LINK
    }
}
