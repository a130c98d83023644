package org.cloister.vault.internal.usecase.acl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.VaultAttributes;
import org.cloister.vault.internal.model.Right;

/**
 * A file or folder as a user sees it. Nothing here tells whether a file shares its contents with another.
 *
 * @param version changes whenever a file does; fit for an entity tag
 * @param right the user's
 */
public record Item(String path, boolean isFolder, long size, Instant modified, String version, Right right) {
    private static final int VERSION_CHARS = 24;

    static Item of(Entry entry, Right right) {
        VaultAttributes found = entry.attributes();
        return new Item(
                entry.path().toString(),
                found.isDirectory(),
                found.size(),
                found.lastModifiedTime().toInstant(),
                Id.hash(found.stamp().getBytes(UTF_8)).toString().substring(0, VERSION_CHARS),
                right);
    }

    /** Empty for the root. */
    String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
