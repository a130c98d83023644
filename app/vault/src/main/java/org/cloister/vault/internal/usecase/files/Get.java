package org.cloister.vault.internal.usecase.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.Renames;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.disk.Writeback;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Copies a tree out of a vault. The vault may be hostile, so each local path is one checked name below a folder that was
 * seen to be no link, and files and links arrive by rename, which follows none.
 */
final class Get {
    private final VaultFileSystem vault;
    private final CopyOptions options;
    private final Tally tally;
    private final Walk walk;
    private final Pump pump;

    Get(VaultFileSystem vault, CopyOptions options, Tally tally) {
        this.vault = vault;
        this.options = options;
        this.tally = tally;
        this.pump = new Pump(tally);
        this.walk = new Walk(vault);
    }

    CopyResult run(Entry source, Path target) throws IOException {
        Walk survey = new Walk(vault);
        survey.visit(source, entry -> count(survey, entry));
        walk.visit(source, entry -> copy(entry, target, null));
        return tally.result(walk.problems());
    }

    /** Times are compared to the microsecond, which is as fine as a link's can be set. */
    static boolean isNewer(BasicFileAttributes source, BasicFileAttributes present) {
        return source.lastModifiedTime().to(TimeUnit.MICROSECONDS)
                > present.lastModifiedTime().to(TimeUnit.MICROSECONDS);
    }

    private void count(Walk survey, Entry entry) throws IOException {
        if (entry.kind() == Kind.FOLDER) {
            for (Entry child : survey.children(entry)) {
                survey.visit(child, sound -> count(survey, sound));
            }
        } else {
            tally.expect(entry.attributes());
        }
    }

    /** The folder is null for the target that the user named. */
    private void copy(Entry entry, Path target, @Nullable LocalFolder folder) throws IOException {
        if (entry.copyOf() != null) {
            tally.note(entry.path() + " is a conflict copy of " + entry.copyOf() + ". Compare them, and remove one.");
        }
        try {
            BasicFileAttributes present = Disk.stat(target);
            if (present != null && folder != null) {
                folder.requireOwnPlace(entry);
            }
            if (present != null && (present.isOther() || present.isDirectory() != (entry.kind() == Kind.FOLDER))) {
                throw CloisterException.invalidInput("Cannot get " + entry.path() + " over " + target
                        + ", which is another kind of file. Move or remove that first.");
            } else if (entry.kind() == Kind.FOLDER) {
                copyFolder(entry, target, present != null);
            } else if (options.update() && present != null && !isNewer(entry.attributes(), present)) {
                tally.upToDate(entry.attributes());
            } else {
                replace(entry, target);
                tally.copied(entry.attributes());
            }
        } catch (FileSystemException e) {
            if (String.valueOf(e.getReason()).contains("too long")) {
                throw skipped(
                        entry,
                        CloisterException.invalidInput("The path or link target of " + entry.path()
                                + " is too long for this system. Get it to a shorter path."));
            }
            throw e;
        } catch (CloisterException e) {
            throw skipped(entry, e);
        }
    }

    private CloisterException skipped(Entry entry, CloisterException why) {
        if (entry.kind() != Kind.FOLDER) {
            tally.passed(entry.attributes());
        }
        return why;
    }

    private void copyFolder(Entry folder, Path target, boolean exists) throws IOException {
        List<Entry> children = walk.children(folder);
        if (!exists) {
            Files.createDirectory(target, Permissions.forCopy(folder.attributes(), target));
        } else if (VaultFiles.overlaps(target, vault.storage())) {
            throw VaultFiles.cleartextInVault(target);
        }
        LocalFolder local = new LocalFolder(target);
        for (Entry child : children) {
            walk.visit(child, sound -> copy(sound, local.placeOf(sound), local));
        }
        try {
            Files.setLastModifiedTime(target, folder.attributes().lastModifiedTime());
        } catch (FileSystemException e) {
            // Only its owner may set the time of a folder that others can write to, such as /tmp.
            tally.note("Could not set the time of " + target + ".");
        }
    }

    private void replace(Entry entry, Path target) throws IOException {
        try (Temporary temporary = new Temporary(Disk.parentOf(target))) {
            if (entry.kind() == Kind.LINK) {
                writeLink(entry, temporary.path());
            } else {
                writeFile(entry, temporary.path(), Files.exists(target, NOFOLLOW_LINKS));
            }
            Files.getFileAttributeView(temporary.path(), BasicFileAttributeView.class, NOFOLLOW_LINKS)
                    .setTimes(entry.attributes().lastModifiedTime(), null, null);
            Renames.rename(temporary.path(), target);
        }
    }

    /** On Windows a link takes a privilege, and making one looks at its target, which may be on a stranger's server. */
    private void writeLink(Entry link, Path local) throws IOException {
        if (Renames.isOnWindows(local)) {
            throw CloisterException.invalidInput(
                    link.path() + " is a link, and Cloister makes none on Windows. Get what it leads to instead.");
        }
        try {
            Files.createSymbolicLink(local, local.getFileSystem().getPath(vault.readLink(link.path())));
        } catch (InvalidPathException e) {
            throw CloisterException.invalidInput(
                    "No link can have the target of " + link.path() + " on this system or in this locale.");
        }
    }

    /** A file that replaces another is synced first, so that a crash cannot lose both. */
    private void writeFile(Entry file, Path local, boolean sync) throws IOException {
        try (FileChannel in = FileChannel.open(file.path(), READ, NOFOLLOW_LINKS);
                FileChannel out = FileChannel.open(
                        local, Set.of(WRITE, CREATE_NEW), Permissions.forCopy(file.attributes(), local));
                Writeback writeback = new Writeback(local)) {
            pump.run(in, file.attributes().size(), batch -> {
                while (batch.hasRemaining()) {
                    writeback.wrote(out.write(batch));
                }
            });
            if (sync) {
                out.force(true);
            }
        }
    }
}
