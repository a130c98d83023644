package org.cloister.vault.internal.model;

import java.util.List;

/** The entries that can be read, each folder before what it holds and otherwise by name, and those that cannot. */
public record Listing(List<VaultEntry> entries, List<Problem> problems, long notDownloaded) {
    /** Sums up the problems that are a sync client's placeholders. */
    public static String describeNotDownloaded(long files) {
        return files + (files == 1 ? " file" : " files")
                + " not downloaded. Have your sync client keep the vault's folder on this machine.";
    }
}
