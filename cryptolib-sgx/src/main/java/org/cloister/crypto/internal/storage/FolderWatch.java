package org.cloister.crypto.internal.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a folder of write-once files has gained or lost one, at the cost of one {@code stat} when it is quiet.
 * It polls, because a notification may come after the write that had to know of it. Start watching before reading the
 * folder. Not safe for several threads.
 */
public final class FolderWatch {
    /** A folder's time can miss a second change within its resolution, which is two seconds on FAT. */
    private static final Duration TIME_RESOLUTION = Duration.ofSeconds(2);
    /** Some cloud drives never advance a folder's time. */
    private static final Duration LONGEST_TRUST = Duration.ofSeconds(1);

    private final Path folder;
    private final Set<Path> files;
    private @Nullable Instant settledTime;
    private long listedAt;

    public FolderWatch(Path folder) throws IOException {
        this.folder = folder;
        this.files = list();
    }

    /** Whether the folder differs from when the watch began. */
    public boolean hasChanged() throws IOException {
        Instant time = modifiedTime();
        if (time != null
                && Objects.equals(time, settledTime)
                && System.nanoTime() - listedAt < LONGEST_TRUST.toNanos()) {
            return false;
        }
        boolean settled = time != null && time.plus(TIME_RESOLUTION).isBefore(Instant.now());
        boolean changed = !list().equals(files);
        settledTime = settled && !changed ? time : null;
        listedAt = System.nanoTime();
        return changed;
    }

    private @Nullable Instant modifiedTime() throws IOException {
        try {
            return Files.getLastModifiedTime(folder).toInstant();
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private Set<Path> list() throws IOException {
        return Files.isDirectory(folder) ? new HashSet<>(Floods.list(folder)) : Set.of();
    }
}
