package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.cloister.crypto.CloisterException;

/**
 * The folder in which a vault keeps permissions and deduplicated contents, and how the ordinary view differs from the whole
 * one because of it: the folder is not there, and a {@link Pointer} is a file.
 */
public final class Reserved {
    public static final String FOLDER = "/.cloister-reserved";

    private final VaultFileSystem view;

    Reserved(VaultFileSystem view) {
        this.view = view;
    }

    /** Whether an absolute, normal path is the folder or lies in it. */
    static boolean holds(VaultPath path) {
        return path.getNameCount() > 0 && path.name(0).equals(FOLDER.substring(1));
    }

    static FileSystemException refusal(Path path) {
        return new FileSystemException(
                path.toString(), null, "Cloister keeps permissions under " + FOLDER + ". Use another name");
    }

    /** An entry of the whole view, as the ordinary one shows it. */
    Entry show(Entry stored) throws IOException {
        if (stored.problem() != null) {
            return stored;
        }
        try {
            return Pointer.of(view, stored)
                    .map(pointer -> new Entry(
                            stored.path(), Kind.FILE, stored.attributes().pointingTo(pointer), null, stored.copyOf()))
                    .orElse(stored);
        } catch (NoSuchFileException | NotLinkException changedMeanwhile) {
            return stored;
        } catch (CloisterException e) {
            return new Entry(stored.path(), stored.kind(), stored.attributes(), e, stored.copyOf());
        }
    }

    /** Opens a file that may be deduplicated. A writer first gets a copy of its own, which leaves the others as they are. */
    FileChannel open(VaultPath file, OpenMode mode, FileAttribute<?>... attributes) throws IOException {
        try {
            return view.opener().open(file, mode, attributes);
        } catch (FileSystemException e) {
            if (!"is a link".equals(e.getReason())) {
                throw e;
            }
        }
        if (mode.write()) {
            separate(file, !mode.truncate());
        }
        Optional<Pointer> pointer = Pointer.of(view, view.entry(file));
        return pointer.isPresent() && !mode.write()
                ? pointer.get().open(view, file)
                : view.opener().open(file, mode, attributes);
    }

    /** Makes a deduplicated file an ordinary one, with the same time. Anything else stays as it is. */
    private synchronized void separate(Path file, boolean keepsContents) throws IOException {
        Entry entry = view.entry(file);
        if (!entry.attributes().isDeduplicated()) {
            return;
        }
        FileAttribute<?>[] attributes = entry.attributes().isPosix()
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(entry.attributes().permissions())
                }
                : new FileAttribute<?>[0];
        try (Replacement copy = view.replace(file, attributes)) {
            if (keepsContents) {
                try (FileChannel in = FileChannel.open(file, NOFOLLOW_LINKS);
                        Contents.Lease lease = view.contents().lease()) {
                    while (in.read(lease.buffer().clear().limit(Contents.BATCH_BYTES)) > 0) {
                        copy.write(lease.buffer().flip());
                    }
                }
            }
            copy.commit(entry.attributes().lastModifiedTime());
        }
    }
}
