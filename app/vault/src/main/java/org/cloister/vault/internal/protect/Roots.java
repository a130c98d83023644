package org.cloister.vault.internal.protect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;

/**
 * The roots in storage. Each profile replaces a file of its own, so a sync client never has to choose between two, and
 * no deletion can arrive before what replaces it. Not safe for several threads, but for {@link #write}.
 */
final class Roots {
    private static final Context LABEL = Context.of("ledger-root");
    private static final Pattern OWN_NAME = Pattern.compile("root-[0-9a-f]{16}");
    private static final int MAX_BYTES = 16 << 20;

    /** All are held in memory, and storage can plant any number. */
    private static final int MAX_FILES = 2 * Clock.MAX_WRITERS;

    private static final int MAX_TOTAL_BYTES = 2 * MAX_BYTES;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Stored(byte[] box, Optional<Root> root) {}

    private final Path folder;
    private final Secrets secrets;
    private Map<Path, Stored> files = Map.of();

    Roots(Path folder, Secrets secrets) {
        this.folder = folder;
        this.secrets = secrets;
    }

    /** Reads them again, conflict copies too, and tells whether any differs. Times could hide a change, so bytes decide. */
    boolean refresh() throws IOException {
        Map<Path, Stored> now = new HashMap<>();
        boolean changed = false;
        int total = 0;
        for (Path file : Files.isDirectory(folder, NOFOLLOW_LINKS) ? Disk.children(folder) : List.<Path>of()) {
            if (Disk.nameOf(file).startsWith("root-")) {
                byte[] box = bytesOf(file);
                total += box.length;
                if (total > MAX_TOTAL_BYTES || now.size() == MAX_FILES) {
                    throw CloisterException.damaged(folder + " holds more than " + MAX_FILES + " roots, or more than "
                            + (MAX_TOTAL_BYTES >> 20) + " MiB of them. Move out those that Cloister did not write,"
                            + " or have the vault's owner run `cloister protect --reset`.");
                }
                Stored stored = files.get(file);
                if (stored == null || !Arrays.equals(stored.box(), box)) {
                    stored =
                            new Stored(box, secrets.open(LABEL, box).flatMap(clear -> Codec.decode(clear, Root::read)));
                    changed = true;
                }
                now.put(file, stored);
            }
        }
        changed |= now.size() != files.size();
        files = now;
        return changed;
    }

    List<Root> readable() {
        return files.values().stream().flatMap(stored -> stored.root().stream()).toList();
    }

    boolean hasFileOf(long writer) {
        return files.containsKey(fileOf(writer));
    }

    /** A writer's file that fails verification, as one does that has only half arrived. */
    Optional<Path> unreadable() {
        return files.entrySet().stream()
                .filter(file -> file.getValue().root().isEmpty()
                        && OWN_NAME.matcher(Disk.nameOf(file.getKey())).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Makes durable what was read, which its writer or a sync client may not have yet. */
    void sync() throws IOException {
        for (Map.Entry<Path, Stored> file : files.entrySet()) {
            if (file.getValue().root().isPresent() && Files.isWritable(file.getKey())) {
                DurableFiles.syncFile(file.getKey());
            }
        }
        DurableFiles.syncFolder(folder);
    }

    void write(long writer, Root root) throws IOException {
        if (!root.clock().isWithinLimits()) {
            throw CloisterException.damaged("The record of what this protected vault holds has no room for another"
                    + " change or writer. Its owner must run `cloister protect --reset`.");
        }
        DurableFiles.requireNoLink(Disk.parentOf(folder));
        DurableFiles.requireNoLink(folder);
        DurableFiles.write(fileOf(writer), secrets.seal(LABEL, root.bytes()));
    }

    private Path fileOf(long writer) {
        return folder.resolve("root-" + HexFormat.of().toHexDigits(writer));
    }

    private static byte[] bytesOf(Path file) throws IOException {
        try {
            return Disk.readSmall(file, MAX_BYTES).orElse(new byte[0]);
        } catch (NoSuchFileException e) {
            return new byte[0];
        }
    }
}
