package org.cloister.vault.internal.model;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the answer to a question up to date as sync changes the folders that it is read from. It polls, since cloud
 * drives do not all notify; while nothing changes, that costs a listing of a few small folders.
 */
public final class Watch<T> {
    /** Reads storage. */
    public interface Source<T> {
        T read() throws IOException;
    }

    /** A download that completes changes a file's size or time, and not its name. */
    private record Stamp(Path file, long size, FileTime modified) {}

    private final Source<List<Path>> folders;
    private final Source<T> question;
    private final Predicate<T> isWhole;
    private @Nullable Set<Stamp> settled;
    private @Nullable T answer;

    /** An answer that is not whole waits for files outside the folders, so it is read again at each poll. */
    public Watch(Source<List<Path>> folders, Source<T> question, Predicate<T> isWhole) {
        this.folders = folders;
        this.question = question;
        this.isWhole = isWhole;
    }

    /** The answer, unless the last poll knew it already. After a failure, the next poll tries again. */
    public synchronized Optional<T> poll() throws IOException {
        T before = answer;
        answer = null;
        Set<Stamp> stamps = stamps();
        T now = before != null && stamps.equals(settled) ? before : question.read();
        settled = isWhole.test(now) ? stamps : null;
        answer = now;
        return now.equals(before) ? Optional.empty() : Optional.of(now);
    }

    private Set<Stamp> stamps() throws IOException {
        Set<Stamp> stamps = new HashSet<>();
        for (Path folder : folders.read()) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
                for (Path file : files) {
                    BasicFileAttributes found =
                            Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    stamps.add(new Stamp(file, found.size(), found.lastModifiedTime()));
                }
            } catch (NoSuchFileException | NotDirectoryException _) {
                // Sync is at work, and the next listing will differ from this one.
            }
        }
        return stamps;
    }
}
