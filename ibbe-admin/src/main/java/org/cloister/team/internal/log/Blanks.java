package org.cloister.team.internal.log;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.PackDraft;

/**
 * The profile's spent files, kept to be written over. Some file systems are slow to make a file soon after deleting
 * many. Use it under the team's lock.
 */
public record Blanks(Path folder) {
    /** The most that are kept: about as many as one collection leaves, and the changes until the next one take. */
    private static final int MOST = 64;

    /** Takes these files away from where they are. Like a deletion, that is not durable. */
    public void replaceWith(Collection<Path> spent) throws IOException {
        DurableFiles.createFolders(folder);
        List<Path> kept = spent.stream()
                .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
                .distinct()
                .limit(MOST)
                .toList();
        for (int i = 0; i < kept.size(); i++) {
            Files.move(kept.get(i), folder.resolve(Integer.toString(i)), ATOMIC_MOVE, REPLACE_EXISTING);
        }
        DurableFiles.delete(spent.stream().filter(file -> !kept.contains(file)).toList());
    }

    /** Writes a spare copy, which a power cut may lose or tear. */
    public void writeSpare(PackDraft parcel, Path log) throws IOException {
        Optional<Path> blank = any();
        if (blank.isEmpty()) {
            parcel.writeSpareTo(log);
            return;
        }
        try (FileChannel channel = FileChannel.open(blank.get(), WRITE)) {
            DurableFiles.writeAll(channel, parcel.bytes());
            channel.truncate(parcel.bytes().length);
        }
        Files.move(blank.get(), parcel.fileIn(log), ATOMIC_MOVE, REPLACE_EXISTING);
    }

    private Optional<Path> any() throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try (Stream<Path> blanks = Files.list(folder)) {
            return blanks.findAny();
        }
    }
}
