package org.cloister.vault.internal.usecase.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Problem;

/** One pass over a vault's tree, which goes on past what it cannot read and notes it. */
final class Walk {
    private final VaultFileSystem vault;
    private final List<Problem> problems = new ArrayList<>();
    private final Map<Path, Path> foldersSeen = new HashMap<>();
    private long notDownloaded;

    interface Visitor {
        /** A {@link CloisterException} passes over this entry alone; any other ends the walk. */
        void visit(Entry entry) throws IOException;
    }

    Walk(VaultFileSystem vault) {
        this.vault = vault;
    }

    void visit(Entry entry, Visitor visitor) throws IOException {
        Tally.checkCancelled();
        notDownloaded += entry.attributes().isPlaceholder() ? 1 : 0;
        try {
            if (entry.problem() != null) {
                throw entry.problem();
            }
            visitor.visit(entry);
        } catch (CloisterException e) {
            problems.add(new Problem(entry.path().toString(), e.reason(), e.getMessage()));
        }
    }

    /** Refuses a folder that it has seen under another name: a few of those can make a tree without practical end. */
    List<Entry> children(Entry folder) throws IOException {
        Depth.check(folder.path());
        Path other = foldersSeen.putIfAbsent(folder.attributes().fileKey(), folder.path());
        if (other != null) {
            // A move leaves two names for as long as only half of it has synced.
            throw CloisterException.syncing(
                    folder.path() + " is the same folder as " + other + ", where its files can be found."
                            + " If syncing does not settle that, run `cloister check --repair`.");
        }
        return vault.list(folder.path());
    }

    List<Problem> problems() {
        return List.copyOf(problems);
    }

    long notDownloaded() {
        return notDownloaded;
    }
}
