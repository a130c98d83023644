package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Renames;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.model.Failures;
import org.cryptomator.cryptofs.common.Constants;
import org.jspecify.annotations.Nullable;

/**
 * Moves payloads into and out of slots, so that each change takes effect with one rename (R8). A holder that is empty
 * for a moment carries a mark, so that one left by a crash counts as litter and not as an entry that is still syncing.
 */
final class Placement {
    static final String BUSY_MARK = ".busy.tmp";

    private Placement() {}

    /**
     * Renames a payload into a slot, and removes the node that had the name.
     *
     * <p>A short-named file and a holder cannot replace each other with one rename. There the old one first becomes a
     * conflict copy, which is what a crash would leave.
     */
    static Path place(Path payload, Kind kind, Slot slot, @Nullable Node replaced) throws IOException {
        Path target = slot.payload(kind);
        boolean needsHolder = !target.equals(slot.entry());
        BasicFileAttributes present = Disk.stat(slot.entry());
        if (present == null || present.isDirectory() == needsHolder) {
            rename(payload, target, slot, present != null);
            if (replaced != null
                    && !replaced.payload().equals(target)
                    && !replaced.payload().equals(slot.entry())) {
                remove(replaced.entry(), replaced.payload());
            }
            return target;
        }
        Path aside = asideFrom(slot.entry());
        Renames.rename(slot.entry(), aside);
        try {
            rename(payload, target, slot, false);
        } catch (IOException e) {
            Files.move(aside, slot.entry());
            throw e;
        }
        if (replaced != null && replaced.entry().equals(slot.entry())) {
            remove(aside, aside.resolve(slot.entry().relativize(replaced.payload())));
        } else if (replaced != null) {
            remove(replaced.entry(), replaced.payload());
        }
        if (Files.isDirectory(aside, NOFOLLOW_LINKS)) {
            tidy(aside);
        }
        return target;
    }

    static Path move(Node node, Slot slot, @Nullable Node replaced) throws IOException {
        if (node.payload().equals(node.entry())) {
            return place(node.payload(), node.kind(), slot, replaced);
        }
        mark(node.entry());
        try {
            return place(node.payload(), node.kind(), slot, replaced);
        } finally {
            tidy(node.entry());
        }
    }

    /** Leaves the other payloads of its holder, which are conflict copies. It needs no free space. */
    static void remove(Path entry, Path payload) throws IOException {
        if (!payload.equals(entry) && payloadsIn(entry) > 1) {
            Disk.deleteTree(payload);
        } else if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
            discard(entry);
        } else {
            Files.deleteIfExists(entry);
        }
    }

    /** Makes both ends of a move durable, so that its rename can be synced: the old holder's mark, and the new holder. */
    static void prepareMove(Node node, Slot slot) throws IOException {
        Kind kind = node.kind();
        if (!node.payload().equals(node.entry())) {
            mark(node.entry());
            DurableFiles.syncFolder(node.entry());
        }
        if (!slot.payload(kind).equals(slot.entry()) && Disk.stat(slot.entry()) == null) {
            createHolder(slot);
            sync(slot, kind);
        }
    }

    static void sync(Slot slot, Kind kind) throws IOException {
        if (!slot.payload(kind).equals(slot.entry())) {
            DurableFiles.syncFolder(slot.entry());
        }
        DurableFiles.syncFolder(Disk.parentOf(slot.entry()));
    }

    /**
     * Renames a payload over another. Windows lets a file that Java has open be renamed and deleted, but not replaced, so
     * there the old one may have to become a conflict copy first.
     */
    static void renameOver(Path payload, Path target) throws IOException {
        try {
            Renames.rename(payload, target);
        } catch (IOException e) {
            if (!Renames.mayBeInUse(target, e) || !Files.isRegularFile(target, NOFOLLOW_LINKS)) {
                throw e;
            }
            replaceInTwoSteps(payload, target);
        }
    }

    private static void replaceInTwoSteps(Path payload, Path target) throws IOException {
        Path aside = asideFrom(target);
        Renames.rename(target, aside);
        try (Undo undo = new Undo()) {
            undo.add(() -> Renames.rename(aside, target));
            Renames.rename(payload, target);
            undo.cancel();
        }
        try {
            Files.delete(aside);
        } catch (IOException ignored) {
            // The change has been made, and listings show the copy.
        }
    }

    private static Path asideFrom(Path path) {
        return path.resolveSibling(
                Disk.nameOf(path) + " (" + Id.random().toString().substring(0, 8) + ")");
    }

    private static void rename(Path payload, Path target, Slot slot, boolean entryExists) throws IOException {
        if (target.equals(slot.entry())) {
            renameOver(payload, target);
        } else if (entryExists) {
            writeLongName(slot, slot.entry());
            renameOver(payload, target);
            Disk.deleteTree(slot.entry().resolve(BUSY_MARK));
        } else {
            createHolder(slot);
            try {
                Renames.rename(payload, target);
            } finally {
                tidy(slot.entry());
            }
        }
    }

    private static void createHolder(Slot slot) throws IOException {
        try (Temporary holder = new Temporary(Disk.parentOf(slot.entry()))) {
            mark(Files.createDirectory(holder.path()));
            writeLongName(slot, holder.path());
            Renames.rename(holder.path(), slot.entry());
        }
    }

    private static void writeLongName(Slot slot, Path holder) throws IOException {
        if (slot.longName() != null) {
            Path file = holder.resolve(Constants.INFLATED_FILE_NAME);
            byte[] name = slot.longName().getBytes(US_ASCII);
            if (!Files.exists(file, NOFOLLOW_LINKS)
                    || !Arrays.equals(name, Disk.readSmall(file, name.length).orElse(null))) {
                DurableFiles.replace(file, name);
            }
        }
    }

    /** What has the mark's name already is never opened: a planted pipe would block for good. */
    private static void mark(Path holder) throws IOException {
        if (!Files.exists(holder.resolve(BUSY_MARK), NOFOLLOW_LINKS)) {
            Files.createFile(holder.resolve(BUSY_MARK));
        }
    }

    /** Removes a holder if it is empty, and otherwise its mark. */
    private static void tidy(Path holder) throws IOException {
        if (payloadsIn(holder) == 0) {
            discard(holder);
        } else {
            Disk.deleteTree(holder.resolve(BUSY_MARK));
        }
    }

    private static long payloadsIn(Path holder) throws IOException {
        return Disk.children(holder).stream()
                .filter(child -> StoredName.of(child).payloadKind().isPresent())
                .count();
    }

    private static void discard(Path holder) throws IOException {
        try (Temporary gone = new Temporary(Disk.parentOf(holder))) {
            Files.move(holder, gone.path(), ATOMIC_MOVE);
        } catch (IOException e) {
            // Windows renames no folder with an open file in it, but does delete that file.
            if (!Failures.isDiskFull(e) && !Renames.mayBeInUse(holder, e)) {
                throw e;
            }
            Disk.deleteTree(holder);
        }
    }
}
