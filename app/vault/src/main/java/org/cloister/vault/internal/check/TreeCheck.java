package org.cloister.vault.internal.check;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.model.Finding.Severity;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Pointer;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.rekey.Transfer;
import org.cryptomator.cryptofs.common.Constants;

/** Reads every name and byte that a path leads to, and goes on past whatever it cannot read. */
public final class TreeCheck {
    private final VaultFileSystem vault;
    private final ContentFolders folders;
    private final ByteBuffer batch = ByteBuffer.allocate(VaultFileSystem.BATCH_BYTES);
    private final List<Finding> findings = new ArrayList<>();
    /** The first name of each content folder. */
    private final Map<Path, Path> reached = new HashMap<>();

    private final List<Path> secondNames = new ArrayList<>();
    private final List<Path> awaited = new ArrayList<>();
    private final Deque<Entry> next = new ArrayDeque<>();
    private long notDownloaded;

    public TreeCheck(VaultFileSystem vault) throws IOException {
        this.vault = vault;
        this.folders = new ContentFolders(vault);
        Path root = vault.getPath("/");
        try {
            next.add(vault.entry(root));
        } catch (CloisterException e) {
            findings.add(Finding.of(root, e));
        }
        while (!next.isEmpty()) {
            Entry entry = next.remove();
            if (entry.kind() == Kind.FOLDER) {
                // Not a finding: what lies below would pass for orphans.
                Depth.check(entry.path());
            }
            visit(entry);
        }
        if (notDownloaded > 0) {
            findings.add(Finding.Kind.NOT_DOWNLOADED.at(root, Listing.describeNotDownloaded(notDownloaded)));
        }
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** Whether all could be read. If not, what seems to belong nowhere may belong to the part that could not. */
    public boolean isWhole() {
        return findings.stream()
                .map(Finding::kind)
                .allMatch(kind -> kind == Finding.Kind.TWO_NAMES || kind.severity() == Severity.HARMLESS);
    }

    /** The paths of folders that an earlier path leads to as well. */
    public List<Path> secondNames() {
        return List.copyOf(secondNames);
    }

    /** The content folders that an entry names, and that are not there. */
    public List<Path> awaited() {
        return List.copyOf(awaited);
    }

    Set<Path> reached() {
        return reached.keySet();
    }

    private void visit(Entry entry) throws IOException {
        Transfer.checkCancelled();
        Path path = entry.path();
        if (entry.copyOf() != null) {
            findings.add(Finding.Kind.CONFLICT_COPY.at(
                    path, path + " is a conflict copy of " + entry.copyOf() + ". Compare them, and remove one."));
        }
        try {
            read(entry);
        } catch (CloisterException e) {
            findings.add(Finding.of(path, e));
        } catch (NoSuchFileException e) {
            findings.add(Finding.Kind.SYNCING.at(path, path + " was moved or removed during the check. Check again."));
        } catch (IOException e) {
            Transfer.checkCancelled();
            findings.add(Finding.Kind.DAMAGED.at(path, path + " cannot be read from storage. " + Failures.describe(e)));
        }
    }

    private void read(Entry entry) throws IOException {
        if (entry.attributes().isPlaceholder()) {
            notDownloaded++;
        } else if (entry.problem() != null) {
            if (entry.kind() == Kind.FOLDER && entry.problem().reason() == Reason.SYNCING) {
                ContentFolders.linkedId(vault, entry.path())
                        .map(folders::locate)
                        .ifPresent(awaited::add);
            }
            throw entry.problem();
        } else if (entry.kind() == Kind.FOLDER) {
            enter(entry);
        } else {
            readWhole(vault, entry, batch);
            Optional<Pointer> pointer = Pointer.of(vault, entry);
            if (pointer.isPresent()) {
                pointer.get().open(vault, entry.path()).close(); // The contents are read in their own place.
            }
        }
    }

    /** Why a file or link cannot be read to its end, if it cannot. */
    static Optional<CloisterException> faultOf(VaultFileSystem vault, Entry entry, ByteBuffer batch)
            throws IOException {
        try {
            readWhole(vault, entry, batch);
            return Optional.empty();
        } catch (CloisterException e) {
            return Optional.of(e);
        }
    }

    private static void readWhole(VaultFileSystem vault, Entry entry, ByteBuffer batch) throws IOException {
        if (entry.problem() != null) {
            throw entry.problem();
        } else if (entry.kind() == Kind.LINK) {
            vault.readLink(entry.path());
        } else {
            try (FileChannel in = FileChannel.open(entry.path(), READ, NOFOLLOW_LINKS)) {
                while (in.read(batch.clear()) > 0) {
                    Transfer.checkCancelled();
                }
            }
        }
    }

    private void enter(Entry folder) throws IOException {
        Path path = folder.path();
        Path stored = folder.attributes().fileKey();
        Path first = reached.putIfAbsent(stored, path);
        if (first != null) {
            secondNames.add(path);
            findings.add(
                    Finding.Kind.TWO_NAMES.at(
                            path,
                            path + " is the same folder as " + first
                                    + ". If syncing does not settle that, `cloister check --repair` gives it a copy of its own."));
            return;
        }
        if (Files.exists(stored.resolve(Constants.DIR_ID_BACKUP_FILE_NAME), NOFOLLOW_LINKS)
                && folders.recoverId(stored).isEmpty()) {
            findings.add(Finding.Kind.IGNORED.at(
                    path,
                    "The spare copy of the id of " + path
                            + " cannot be read. Only a repair would need it, to tell the names of its files."));
        }
        next.addAll(vault.list(path));
    }
}
