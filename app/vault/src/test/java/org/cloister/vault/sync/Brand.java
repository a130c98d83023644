package org.cloister.vault.sync;

import java.nio.file.Path;

/** A sync client, by the name that it gives the losing side of a conflict. */
enum Brand {
    DROPBOX("%s (Ada's conflicted copy 2026-01-%02d)%s"),
    ONEDRIVE("%s-HOST-%d%s"),
    GOOGLE_DRIVE("%s (%d)%s"),
    /** Its conflict copies stay on the machine that made them. */
    NEXTCLOUD("%s (conflicted copy 2026-01-02 1011%02d)%s"),
    SYNCTHING("%s.sync-conflict-20260102-1011%02d-ABCDEFG%s"),
    /** It leaves placeholders for files that it has not downloaded. */
    ICLOUD("%s %d%s"),
    RCLONE("%1$s%3$s.conflict%2$d");

    private final String pattern;

    Brand(String pattern) {
        this.pattern = pattern;
    }

    Path conflictCopyOf(Path file, int number) {
        String name = file.getFileName().toString();
        int dot = name.lastIndexOf('.');
        return file.resolveSibling(pattern.formatted(name.substring(0, dot), number, name.substring(dot)));
    }

    /** Where a download lies until it is whole. */
    Path temporaryOf(Path file) {
        String pattern = this == RCLONE ? "%s.1a2b3c4d.partial" : ".syncthing.%s.tmp";
        return file.resolveSibling(pattern.formatted(file.getFileName()));
    }

    static Path placeholderOf(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".icloud");
    }

    /** Whether a client would send this file to other machines. */
    static boolean isSynced(Path file) {
        String name = file.getFileName().toString();
        return !name.startsWith(".") && !name.endsWith(".partial") && !name.contains(" (conflicted copy ");
    }
}
