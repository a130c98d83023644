package org.cloister.vault.internal.acl;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.cloister.vault.internal.fs.VaultFileSystem;

/**
 * An open vault together with its permissions.
 *
 * @param files the ordinary view, in which rules follow every move and deletion
 */
public record RuledVault(VaultFileSystem files, Rules rules, RuleLock lock) {
    /** Reads and writes nothing. Make one for each open file system, so that its threads share the lock. */
    public static RuledVault of(VaultFileSystem whole) throws IOException {
        Rules rules = new Rules(whole);
        RuleLock lock = new RuleLock(whole.storage());
        return new RuledVault(whole.ordinary(new RuleEscort(whole, rules, lock)), rules, lock);
    }

    /** Whether the vault has ever had permissions. */
    public boolean hasRules() throws IOException {
        return rules.areInUse();
    }

    /** Keeps a server's users out of an entry, in a vault that has permissions. */
    public void shut(Path entry) throws IOException {
        if (hasRules()) {
            try (Closeable _ = lock.change()) {
                rules.write(rules.keyOf(files.entry(files.getPath(entry.toString()))), Rule.CLOSED);
            }
        }
    }
}
