package org.cloister.vault.internal.mount;

import java.lang.foreign.ValueLayout;
import org.cloister.vault.internal.fs.VaultAttributes;
import org.cryptomator.jfuse.api.FileModes;
import org.cryptomator.jfuse.api.Stat;

/** Fills in a {@code struct stat}. The owner comes from the mount's options. */
final class Stats {
    /** Of {@code st_blocks}, on x86-64 and ARM64. */
    private static final long BLOCKS_OFFSET = 64;

    private static final long BLOCK_BYTES = 512;

    private Stats() {}

    static void fill(Stat stat, VaultAttributes from, long size) {
        int permissions = from.isPosix() ? FileModes.fromPermissions(from.permissions()) : 0700;
        stat.setMode(
                switch (from.kind()) {
                    case FILE -> Stat.S_IFREG | permissions;
                    case FOLDER -> Stat.S_IFDIR | permissions;
                    case LINK -> Stat.S_IFLNK | 0777;
                });
        stat.setNLink((short) 1);
        stat.setSize(size);
        stat.aTime().set(from.lastAccessTime().toInstant());
        stat.mTime().set(from.lastModifiedTime().toInstant());
        stat.cTime().set(from.lastModifiedTime().toInstant());
        // Left at zero, this makes du count nothing, and tar --sparse take every file for one large hole.
        Structs.of(stat).set(ValueLayout.JAVA_LONG, BLOCKS_OFFSET, Math.ceilDiv(size, BLOCK_BYTES));
    }

    /** A folder of which nothing more is known. */
    static void fillFolder(Stat stat) {
        stat.setMode(Stat.S_IFDIR | 0500);
        stat.setNLink((short) 1);
    }
}
