package org.cloister.vault.internal.check;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.rekey.Transfer;

/**
 * The content folders that no path leads to.
 *
 * <p>An orphan is copied into {@code lost+found}, never linked there: its own name may be on its way, and then
 * emptying one of the two would empty the other.
 */
public final class Orphans {
    /** An orphan that no other names, and the content folders of its tree, its own among them. */
    private record Orphan(Path stored, Set<Path> tree) {}

    private final VaultFileSystem vault;
    private final ContentFolders folders;
    private final List<Orphan> orphans = new ArrayList<>();
    private final List<Path> unreadable = new ArrayList<>();
    /** What cannot be read in the content folders that are known to be under the vault's keys. */
    private final List<Finding> faults = new ArrayList<>();

    private final ByteBuffer batch = ByteBuffer.allocate(VaultFileSystem.BATCH_BYTES);

    public Orphans(VaultFileSystem vault, TreeCheck tree) throws IOException {
        this.vault = vault;
        this.folders = new ContentFolders(vault);
        Map<Path, List<Path>> children = new LinkedHashMap<>();
        for (Path stored : folders.all()) {
            if (!tree.reached().contains(stored)) {
                try {
                    sort(stored, tree.reached(), children);
                } catch (AccessDeniedException | NoSuchFileException e) {
                    faults.add(Finding.Kind.SYNCING.at(
                            stored,
                            "No name leads to " + stored + ", and it could not be read. " + Failures.describe(e)));
                }
            }
        }
        Set<Path> named = children.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        unreadable.removeIf(named::contains);
        Set<Path> taken = new HashSet<>();
        // Folders that were moved into each other are all named, so any of them has to do as the top.
        for (Path top : children.keySet().stream()
                .sorted(Comparator.comparing(named::contains))
                .toList()) {
            Set<Path> below = new HashSet<>();
            for (Deque<Path> next = new ArrayDeque<>(List.of(top)); !next.isEmpty(); ) {
                Path stored = next.remove();
                if (taken.add(stored)) {
                    below.add(stored);
                    next.addAll(children.getOrDefault(stored, List.of()));
                }
            }
            if (!below.isEmpty()) {
                orphans.add(new Orphan(top, below));
            }
        }
    }

    /** Those that hold something, of which the vault's keys read nothing. */
    public List<Path> unreadable() {
        return List.copyOf(unreadable);
    }

    public List<Finding> findings() throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Orphan orphan : orphans) {
            Path stored = orphan.stored();
            findings.add(
                    isRescued(orphan)
                            ? Finding.Kind.RESCUED.at(
                                    stored,
                                    "No name leads to " + stored + ". What can be read of it has been copied to "
                                            + placeOf(orphan) + ".")
                            : Finding.Kind.ORPHAN.at(
                                    stored,
                                    "No name leads to " + stored
                                            + ". If syncing does not bring one, `cloister check --repair` copies it to /lost+found."));
        }
        findings.addAll(faults);
        return findings;
    }

    /** Copies each orphan that has no copy yet, and returns where to. */
    public List<Path> rescue() throws IOException {
        List<Path> copies = new ArrayList<>();
        for (Orphan orphan : orphans) {
            if (!isRescued(orphan)) {
                if (vault.find(lostAndFound()).isEmpty()) {
                    Files.createDirectory(lostAndFound());
                }
                try (VaultFileSystem view = view(orphan.stored())) {
                    copies.add(new TreeCopy(view, vault, orphan.tree()::contains)
                            .copy(view.getPath("/"), placeOf(orphan)));
                }
            }
        }
        return copies;
    }

    /** The content folders of the orphans that have been copied. */
    public List<Path> rescued() throws IOException {
        List<Path> rescued = new ArrayList<>();
        for (Orphan orphan : orphans) {
            rescued.addAll(isRescued(orphan) ? orphan.tree() : Set.of());
        }
        return rescued;
    }

    /** A folder's entry is not encrypted, and keeps its id under new keys. Only an orphan below it shows whose it is. */
    private void sort(Path stored, Set<Path> reached, Map<Path, List<Path>> children) throws IOException {
        Transfer.checkCancelled();
        try (VaultFileSystem view = view(stored)) {
            List<Entry> entries = view.list(view.getPath("/"));
            List<Path> below = entries.stream()
                    .filter(Orphans::isSoundFolder)
                    .map(entry -> entry.attributes().fileKey())
                    .filter(folder -> !reached.contains(folder))
                    .toList();
            List<Entry> files = entries.stream()
                    .filter(entry -> entry.kind() != Kind.FOLDER)
                    .toList();
            List<Finding> found = faultsOf(stored, view, files);
            boolean isOurs = folders.recoverId(stored).isPresent() || found.size() < files.size();
            if (isOurs) {
                faults.addAll(found);
            }
            if (isOurs ? !entries.isEmpty() : !below.isEmpty()) {
                children.put(stored, below);
            } else if (!entries.isEmpty()) {
                unreadable.add(stored);
            }
        }
    }

    private List<Finding> faultsOf(Path stored, VaultFileSystem view, List<Entry> files) throws IOException {
        List<Finding> found = new ArrayList<>();
        for (Entry file : files) {
            Optional<CloisterException> fault = TreeCheck.faultOf(view, file, batch);
            if (fault.isPresent()) {
                Finding.Kind kind =
                        fault.get().reason() == Reason.DAMAGED ? Finding.Kind.DAMAGED : Finding.Kind.SYNCING;
                found.add(kind.at(
                        file.attributes().fileKey(),
                        "In " + stored + ", to which no name leads, "
                                + fault.get().getMessage()));
            }
        }
        return found;
    }

    private boolean isRescued(Orphan orphan) throws IOException {
        try (VaultFileSystem view = view(orphan.stored())) {
            return vault.find(lostAndFound()).filter(Orphans::isSoundFolder).isPresent()
                    && new TreeCopy(view, vault, orphan.tree()::contains).isCopied(view.getPath("/"), placeOf(orphan));
        } catch (CloisterException e) {
            return false;
        }
    }

    private static boolean isSoundFolder(Entry entry) {
        return entry.kind() == Kind.FOLDER && entry.problem() == null;
    }

    private VaultFileSystem view(Path stored) throws IOException {
        return folders.view(stored, folders.recoverId(stored).orElse(null));
    }

    private Path placeOf(Orphan orphan) throws IOException {
        return lostAndFound().resolve(Disk.nameOf(Disk.parentOf(orphan.stored())) + Disk.nameOf(orphan.stored()));
    }

    /** The usual name, unless something else has it. */
    private Path lostAndFound() throws IOException {
        Path folder = vault.getPath("/lost+found");
        while (vault.find(folder).filter(entry -> !isSoundFolder(entry)).isPresent()) {
            folder = folder.resolveSibling(Disk.nameOf(folder) + " (folder)");
        }
        return folder;
    }
}
