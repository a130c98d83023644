package org.cloister.vault.internal.webdav;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.fs.Aside;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.usecase.files.VaultFiles;

/**
 * COPY and MOVE that give up the destination's old version only when the new one is whole. A file replaces a file in one
 * step. With a folder it takes several, and a crash between them leaves a version beside it under a name that says so.
 * Neither path may lie within the other.
 */
final class VaultRelocation {
    private final VaultFileSystem vault;

    VaultRelocation(VaultFileSystem vault) {
        this.vault = vault;
    }

    void copy(Path from, Path to, boolean deep) throws IOException {
        Entry source = vault.entry(from);
        if (isOneStep(source, to)) {
            Files.copy(from, to, REPLACE_EXISTING, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
            return;
        }
        Path unfinished = Aside.unfinishedCopyFor(to);
        try (Closeable _ = () -> discard(unfinished)) {
            if (deep) {
                requireSound(from);
            }
            copyTree(source, unfinished, deep);
            move(unfinished, to);
        }
    }

    void move(Path from, Path to) throws IOException {
        Entry old = vault.find(to).orElse(null);
        if (old == null || isOneStep(vault.entry(from), to)) {
            Files.move(from, to, REPLACE_EXISTING);
            return;
        }
        CloisterException problem = old.problem();
        if (problem != null && problem.reason() == Reason.SYNCING) {
            throw problem;
        }
        discard(Aside.replace(from, to));
    }

    /** A listing also refuses a tree that is too deep, or made endless by folders with several names. */
    private void requireSound(Path tree) throws IOException {
        List<Problem> problems =
                new VaultFiles(vault).list(tree.toString(), true).problems();
        if (!problems.isEmpty()) {
            throw new CloisterException(
                    problems.getFirst().reason(), problems.getFirst().message(), null);
        }
    }

    private void copyTree(Entry source, Path to, boolean deep) throws IOException {
        Files.copy(source.path(), to, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
        if (deep && source.kind() == Kind.FOLDER) {
            for (Entry child : vault.list(source.path())) {
                copyTree(child, to.resolve(child.path().getFileName()), true);
            }
        }
    }

    private boolean isOneStep(Entry source, Path to) throws IOException {
        return source.kind() != Kind.FOLDER
                && vault.find(to).filter(old -> old.kind() == Kind.FOLDER).isEmpty();
    }

    private void discard(Path path) throws IOException {
        if (vault.find(path).isPresent()) {
            new VaultFiles(vault).remove(path.toString(), true);
        }
    }
}
