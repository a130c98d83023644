package org.cloister.vault.internal.acl;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Pointer;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Tidied;

/** Deletes what nothing refers to from the reserved folder. Stopping it at any step loses nothing (R8). */
public final class Upkeep {
    private static final Pattern KEY = Pattern.compile("[0-9a-f]{64}");

    private final RuledVault vault;
    private final VaultFileSystem whole;
    private Set<Path> suspects = Set.of();

    public Upkeep(RuledVault vault) {
        this.vault = vault;
        this.whole = vault.files().whole();
    }

    /**
     * Frees the contents that were unused at the last call too, which gives a move on another machine the time between
     * two calls to arrive whole. It holds up writers only when there is something to free.
     */
    public synchronized void freeUnused() throws IOException {
        Set<Path> before = suspects;
        suspects = Set.of();
        if (entriesOf(Pointer.FOLDER).isEmpty()) {
            return;
        }
        Set<Path> unused = new HashSet<>();
        unusedContents(Census.roughly(vault.files())).forEach(entry -> unused.add(entry.path()));
        if (!Collections.disjoint(before, unused)) {
            try (Closeable _ = vault.lock().change()) {
                delete(unusedContents(Census.of(vault.files())).stream()
                        .filter(entry -> before.contains(entry.path()) && unused.remove(entry.path()))
                        .toList());
            }
        }
        suspects = unused;
    }

    /** Frees all that is unused now, and merges each record with its conflict copies. */
    public Tidied tidy() throws IOException {
        whole.checkWritable();
        try (Closeable _ = vault.lock().change()) {
            Census census = Census.of(vault.files());
            int conflicts = mergeConflicts();
            List<Entry> contents = unusedContents(census);
            List<Entry> records = unusedRecords(census);
            delete(contents);
            delete(records);
            long bytes = contents.stream()
                    .mapToLong(entry -> entry.attributes().size())
                    .sum();
            return new Tidied(contents.size(), bytes, records.size(), conflicts);
        }
    }

    /** Gives every deduplicated file contents of its own, as Cryptomator needs them. */
    public void separateAll() throws IOException {
        if (entriesOf(Pointer.FOLDER).isEmpty()) {
            return;
        }
        for (Path file : Census.of(vault.files()).deduplicated()) {
            FileChannel.open(file, WRITE, NOFOLLOW_LINKS).close();
        }
        delete(unusedContents(Census.of(vault.files())));
    }

    /** Of two versions of a rule, only what both allow is kept: a removal beats a concurrent grant. */
    private int mergeConflicts() throws IOException {
        int merged = 0;
        for (Entry copy : entriesOf(Rules.FOLDER)) {
            String original = copy.copyOf();
            if (copy.problem() == null
                    && original != null
                    && KEY.matcher(original).matches()) {
                Id key = Id.parse(original);
                Rule theirs = vault.rules().readFile(copy.path(), key);
                vault.rules().write(key, vault.rules().read(key, copy.path()).meet(theirs));
                Files.delete(copy.path());
                merged++;
            }
        }
        return merged;
    }

    /** A conflict copy is kept while what it competes with is in use and missing: it may be the only one. */
    private List<Entry> unusedContents(Census census) throws IOException {
        List<Entry> all = entriesOf(Pointer.FOLDER);
        Set<String> missing = new HashSet<>(census.contents());
        all.forEach(entry -> missing.remove(entry.path().toString()));
        return all.stream()
                .filter(Upkeep::isOfThisVersion)
                .filter(entry -> !census.contents().contains(entry.path().toString()))
                .filter(entry -> !missing.contains(Pointer.FOLDER + "/" + entry.copyOf()))
                .toList();
    }

    /** A newer release's links would not be counted, so contents that are named in any other way stay. */
    private static boolean isOfThisVersion(Entry contents) {
        String name = requireNonNullElse(contents.copyOf(), Disk.nameOf(contents.path()));
        return Pointer.couldName(name) || name.startsWith(SharedContents.INCOMING);
    }

    /** A newer release may key its records in another way. */
    private List<Entry> unusedRecords(Census census) throws IOException {
        List<Entry> unused = new ArrayList<>();
        for (Entry record : entriesOf(Rules.FOLDER)) {
            if (!isKeyAmong(Disk.nameOf(record.path()), census.rules()) && !Rules.isNewer(record)) {
                unused.add(record);
            }
        }
        return unused;
    }

    /** The deletion that left them unused may not have reached the disk, and a power cut must not undo it alone. */
    private void delete(List<Entry> unused) throws IOException {
        if (!unused.isEmpty()) {
            for (Path folder : new ContentFolders(whole).all()) {
                DurableFiles.syncFolder(folder);
            }
        }
        for (Entry entry : unused) {
            Files.delete(entry.path());
        }
    }

    private static boolean isKeyAmong(String name, Set<Id> keys) {
        return KEY.matcher(name).matches() && keys.contains(Id.parse(name));
    }

    /** What is still syncing is left for a later time. */
    private List<Entry> entriesOf(String folder) throws IOException {
        try {
            return whole.list(whole.getPath(folder)).stream()
                    .filter(entry -> entry.problem() == null || entry.problem().reason() != Reason.SYNCING)
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }
}
