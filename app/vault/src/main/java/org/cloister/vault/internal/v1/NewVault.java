package org.cloister.vault.internal.v1;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.NewFolders;
import org.cloister.vault.internal.disk.Disk;
import org.cryptomator.cryptofs.common.Constants;

/**
 * Makes a vault of either mode in a folder. The config is created first, under a name that marks the vault as
 * unfinished, and one rename finishes it. So a crash leaves a whole vault, or a folder to create one in again (R8).
 */
public final class NewVault {
    private static final String MARK = ".unfinished";
    private static final Set<String> PARTS = Set.of(Constants.DATA_DIR_NAME, KeyFile.NAME, "keyring");

    /** Writes a vault's keys and root folder, durably, and returns its config. */
    public interface Parts {
        byte[] write() throws IOException;
    }

    private NewVault() {}

    public static void requireVacant(Path dir) throws IOException {
        NewFolders.requireVacant(dir, "A vault", isUnfinished(dir) ? PARTS : Set.of());
    }

    /** A mark beside stored files is stale or planted, and must not get their keys deleted. */
    public static boolean isUnfinished(Path dir) throws IOException {
        return Files.exists(dir.resolve(MARK), NOFOLLOW_LINKS)
                && !Files.exists(dir.resolve(ConfigFile.NAME), NOFOLLOW_LINKS)
                && holdsNoEntry(dir.resolve(Constants.DATA_DIR_NAME));
    }

    /** A failure leaves nothing behind. Of two processes that create at once, the second waits and is refused. */
    public static void create(Path dir, Parts parts) throws IOException {
        requireVacant(dir);
        boolean isNew = !Files.exists(dir);
        DurableFiles.createFolders(dir);
        try (FileChannel mark = FileChannel.open(dir.resolve(MARK), CREATE, WRITE, NOFOLLOW_LINKS)) {
            mark.lock();
            requireVacant(dir);
            DurableFiles.syncFolder(dir);
            fill(dir, mark, parts);
        } catch (IOException e) {
            if (isNew && Disk.children(dir).isEmpty()) {
                Files.delete(dir);
            }
            throw e;
        }
        DurableFiles.syncFolder(dir);
    }

    private static void fill(Path dir, FileChannel mark, Parts parts) throws IOException {
        try {
            deleteParts(dir);
            DurableFiles.writeAll(mark.truncate(0), parts.write());
            mark.force(true);
            Files.move(dir.resolve(MARK), dir.resolve(ConfigFile.NAME));
        } catch (IOException e) {
            if (isUnfinished(dir)) {
                deleteParts(dir);
                DurableFiles.syncFolder(dir);
                Files.delete(dir.resolve(MARK));
            }
            throw e;
        }
    }

    private static void deleteParts(Path dir) throws IOException {
        for (String part : PARTS) {
            Disk.deleteTree(dir.resolve(part));
        }
    }

    private static boolean holdsNoEntry(Path data) throws IOException {
        if (!Files.exists(data, NOFOLLOW_LINKS)) {
            return true;
        }
        try (Stream<Path> paths = Files.walk(data)) {
            return paths.allMatch(path -> Files.isDirectory(path, NOFOLLOW_LINKS)
                    || Disk.nameOf(path).equals(Constants.DIR_ID_BACKUP_FILE_NAME));
        }
    }
}
