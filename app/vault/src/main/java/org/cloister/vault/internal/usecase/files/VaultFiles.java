package org.cloister.vault.internal.usecase.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Unattended;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.model.Watch;

/**
 * What people do with a vault's files, as {@code docs/files.md} describes it. Paths in the vault are text, from its root,
 * with or without the first {@code /}. No link in the vault is followed.
 *
 * <p>An interrupt cancels a call with an {@link InterruptedIOException}. A refusal is a {@link CloisterException}; a
 * missing path, a full disk and the like are other {@link IOException}s, whose messages are fit to show.
 */
public final class VaultFiles {
    private final VaultFileSystem vault;

    /** For the file system of an unlocked vault, which stays the caller's to close. */
    public VaultFiles(FileSystem fileSystem) {
        if (!(fileSystem instanceof VaultFileSystem unlocked)) {
            throw new IllegalArgumentException("not a vault's file system");
        }
        this.vault = unlocked;
    }

    /** Refuses a source of {@link #put} that is not there, before a password is asked for. */
    public static void requireSource(Path source) throws IOException {
        Put.attributesOf(source);
    }

    /** Copies in, as {@code cp -a}. It stops at the first failure, and each file is then either old or new. */
    public CopyResult put(Path source, String destination, CopyOptions options, Consumer<Progress> progress)
            throws IOException {
        return plainly(() -> {
            vault.checkWritable();
            boolean isFolder = Put.attributesOf(source).isDirectory();
            if (isFolder && (overlaps(source, vault.storage()) || overlaps(vault.storage(), source))) {
                throw CloisterException.invalidInput(
                        source
                                + " holds this vault or is part of it, so it cannot be put into it. Choose a folder beside the vault.");
            }
            Path target = path(destination);
            if (!isFolder(target)) {
                if (destination.endsWith("/") && !isFolder) {
                    throw new NoSuchFileException(destination, null, "no such folder in the vault");
                }
            } else if (!options.noTargetDirectory() && hasOwnName(source.toString(), source)) {
                target = target.resolve(Put.nameOf(source));
            }
            return new Put(vault, options, new Tally(progress)).run(source, target);
        });
    }

    /** Copies out, as {@code cp -a}. It goes on past entries that it cannot read, and leaves no partial file. */
    public CopyResult get(String source, Path destination, CopyOptions options, Consumer<Progress> progress)
            throws IOException {
        return plainly(() -> {
            Entry entry = vault.entry(path(source));
            Path target = destination.toAbsolutePath();
            if (!options.noTargetDirectory() && Files.isDirectory(target)) {
                Path real = target.toRealPath();
                target = hasOwnName(source, entry.path()) ? new LocalFolder(real).placeOf(entry) : real;
            }
            Path parent = Objects.requireNonNullElse(target.getParent(), target);
            if (!Files.isDirectory(parent)) {
                throw new NoSuchFileException(parent.toString(), null, "no such folder");
            } else if (overlaps(Files.isDirectory(target, NOFOLLOW_LINKS) ? target : parent, vault.storage())) {
                throw cleartextInVault(target);
            }
            return new Get(vault, options, new Tally(progress)).run(entry, target);
        });
    }

    /** What a folder holds, or the one entry at any other path. It verifies each file's header and length (R13). */
    public Listing list(String path, boolean recursive) throws IOException {
        return plainly(() -> {
            List<VaultEntry> entries = new ArrayList<>();
            Walk walk = new Walk(vault);
            walk.visit(vault.entry(path(path)), top -> {
                if (top.kind() == Kind.FOLDER) {
                    listInto(entries, walk, top, recursive);
                } else {
                    entries.add(describe(top));
                }
            });
            return new Listing(Collections.unmodifiableList(entries), walk.problems(), walk.notDownloaded());
        });
    }

    /** Follows a folder's listing. Asking for the watch is a use of the vault, and polling it is not. */
    public Watch<Listing> watch(String folder) {
        vault.markUsed();
        return new Watch<>(
                () -> plainly(
                        () -> List.of(vault.entry(path(folder)).attributes().fileKey())),
                () -> Unattended.read(() -> list(folder, false)),
                listing -> listing.problems().stream()
                        .noneMatch(problem -> problem.reason() == CloisterException.Reason.SYNCING));
    }

    /** Writes only what has been verified, so after a failure the stream holds a true beginning of the file. */
    public void cat(String path, OutputStream out) throws IOException {
        plainly(() -> {
            ByteBuffer batch = ByteBuffer.allocate(VaultFileSystem.BATCH_BYTES);
            try (FileChannel in = FileChannel.open(path(path), READ, NOFOLLOW_LINKS)) {
                while (in.read(batch.clear()) > 0) {
                    Tally.checkCancelled();
                    out.write(batch.array(), 0, batch.position());
                }
            }
            out.flush();
            return out;
        });
    }

    /** Whether anything has that path, sound or not. */
    public boolean exists(String path) throws IOException {
        return plainly(() -> vault.find(path(path)).isPresent());
    }

    /** Makes a folder. With {@code parents} it makes missing parents too, and accepts a folder that exists. */
    public void mkdir(String path, boolean parents) throws IOException {
        Path folder = path(path);
        Depth.check(folder);
        plainly(() -> {
            if (!parents) {
                return Files.createDirectory(folder);
            }
            Path current = path("/");
            for (Path name : folder) {
                current = current.resolve(name);
                if (!isFolder(current)) {
                    Files.createDirectory(current);
                }
            }
            return current;
        });
    }

    /** Removes a file, link or empty folder; if recursive, any folder with all its entries, sound or not. */
    public void remove(String path, boolean recursive) throws IOException {
        plainly(() -> {
            vault.checkWritable();
            Entry entry = vault.entry(path(path));
            if (entry.path().getParent() == null) {
                throw CloisterException.invalidInput(
                        "The vault's root cannot be removed. Name what to remove from it.");
            } else if (!hasOwnName(path, entry.path())) {
                throw CloisterException.invalidInput(
                        "A path that ends in . or .. is not removed, as it is easily mistaken. Name the folder itself.");
            } else if (!recursive
                    && entry.kind() == Kind.FOLDER
                    && entry.problem() == null
                    && !vault.list(entry.path()).isEmpty()) {
                throw CloisterException.invalidInput(
                        entry.path() + " is a folder that is not empty. Add -r to remove it with all that it holds.");
            }
            removeTree(
                    entry,
                    recursive && entry.kind() == Kind.FOLDER
                            ? new ContentFolders(vault).reachedWithout(entry.path())
                            : Set.of());
            return entry;
        });
    }

    /** As {@code mv}: into {@code to} if that is a folder, and otherwise in its place. */
    public void move(String from, String to) throws IOException {
        plainly(() -> {
            Entry entry = vault.entry(path(from));
            Path target = path(to);
            if (isFolder(target) && hasOwnName("", entry.path())) {
                target = target.resolve(Disk.nameOf(entry.path()));
            } else if (to.endsWith("/") && entry.kind() != Kind.FOLDER) {
                throw new NoSuchFileException(to, null, "no such folder in the vault");
            }
            return Files.move(entry.path(), target, REPLACE_EXISTING);
        });
    }

    /** Whether an existing path is that folder or lies in it, whatever links lead to them. */
    static boolean overlaps(Path path, Path folder) throws IOException {
        return path.toRealPath().startsWith(folder.toRealPath());
    }

    static CloisterException cleartextInVault(Path target) {
        return CloisterException.invalidInput(
                target + " is in the vault's own folder, where cleartext would be synced. Choose a place outside it.");
    }

    private void listInto(List<VaultEntry> entries, Walk walk, Entry folder, boolean recursive) throws IOException {
        for (Entry child : walk.children(folder)) {
            walk.visit(child, sound -> {
                entries.add(describe(sound));
                if (recursive && sound.kind() == Kind.FOLDER) {
                    listInto(entries, walk, sound, true);
                }
            });
        }
    }

    private VaultEntry describe(Entry entry) throws IOException {
        if (entry.kind() == Kind.FILE) {
            FileChannel.open(entry.path(), READ, NOFOLLOW_LINKS).close();
        }
        VaultEntry.Type type = switch (entry.kind()) {
            case FILE -> VaultEntry.Type.FILE;
            case FOLDER -> VaultEntry.Type.DIR;
            case LINK -> VaultEntry.Type.LINK;
        };
        return new VaultEntry(
                entry.path().toString(),
                type,
                entry.attributes().size(),
                entry.attributes().lastModifiedTime().toInstant(),
                entry.kind() == Kind.LINK ? vault.readLink(entry.path()) : null,
                entry.copyOf());
    }

    /**
     * A folder that also has a name elsewhere only loses this one. It looks at each entry again on reaching it: where
     * both names go, removing the first leaves the other hollow.
     */
    private void removeTree(Entry entry, Set<Path> namedElsewhere) throws IOException {
        Tally.checkCancelled();
        if (entry.kind() == Kind.FOLDER && vault.entry(entry.path()).problem() == null) {
            if (namedElsewhere.contains(entry.attributes().fileKey())) {
                ContentFolders.unlink(vault, entry.path());
                return;
            }
            Depth.check(entry.path());
            for (Entry child : vault.list(entry.path())) {
                removeTree(child, namedElsewhere);
            }
        }
        Files.delete(entry.path());
    }

    private boolean isFolder(Path path) throws IOException {
        Optional<Entry> folder = vault.find(path).filter(entry -> entry.kind() == Kind.FOLDER);
        CloisterException problem = folder.map(Entry::problem).orElse(null);
        if (problem != null) {
            throw problem;
        }
        return folder.isPresent();
    }

    /** As in {@code cp}, a root and a path that ends in {@code .} or {@code ..} stand for what the folder holds. */
    private static boolean hasOwnName(String typed, Path path) {
        return path.getFileName() != null
                && !Set.of("", ".", "..").contains(Disk.nameOf(path))
                && !typed.matches("(?s)(.*/)?\\.\\.?/*");
    }

    private Path path(String text) throws CloisterException {
        try {
            return vault.getPath("/", text).normalize();
        } catch (InvalidPathException e) {
            throw CloisterException.invalidInput("A path in a vault cannot hold a NUL character.");
        }
    }

    private interface Work<T> {
        T run() throws IOException;
    }

    /** Gives a sentence to the failures that {@code java.nio} reports with a path alone, or in the system's words. */
    private static <T> T plainly(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (ClosedByInterruptException e) {
            throw Tally.cancelled();
        } catch (NotDirectoryException e) {
            throw new IOException(e.getFile() + " is not a folder.", e);
        } catch (DirectoryNotEmptyException e) {
            throw new IOException(e.getFile() + " is a folder that is not empty.", e);
        } catch (AccessDeniedException e) {
            throw new IOException("Permission denied: " + e.getFile(), e);
        } catch (IOException e) {
            throw Failures.isDiskFull(e)
                    ? new IOException(
                            "Disk full. Finished files are kept, and no partial one. Free some space and try again.", e)
                    : e;
        }
    }
}
