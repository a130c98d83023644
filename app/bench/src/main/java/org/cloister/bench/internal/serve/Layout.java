package org.cloister.bench.internal.serve;

import java.util.Locale;

/** Where a vault's small files lie. */
enum Layout {
    /** All in the root. */
    FLAT,
    /** In a binary tree of folders, one file in each leaf. */
    TREE;

    /** The folder of file {@code number} among so many, with a slash at each end. */
    private String folderOf(int number, int files) {
        StringBuilder path = new StringBuilder("/");
        int depth = this == FLAT ? 0 : Integer.SIZE - Integer.numberOfLeadingZeros(files - 1);
        for (int bit = depth - 1; bit >= 0; bit--) {
            path.append((number >> bit) & 1).append('/');
        }
        return path.toString();
    }

    String pathOf(int number, int files) {
        return folderOf(number, files) + "file-" + number;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
