package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.cloister.vault.internal.disk.Disk;
import org.cryptomator.cryptofs.common.Constants;

/** Lists a content folder, leaving nothing out and writing nothing. */
final class FolderScan {
    private static final int MAX_LONG_NAME_BYTES = 10 * 1024;
    /** The base 64 of a SHA-1, with which a shortened name starts. */
    private static final int HASH_CHARS = 28;

    private static final Fault BAD_NAME = Fault.damaged("its name fails verification");

    private final Names names;
    private final EntryReader reader;
    private final Folder folder;
    private final Map<String, Node> listed = new TreeMap<>();
    private final List<Node> needingNames = new ArrayList<>();

    private FolderScan(Names names, EntryReader reader, Folder folder) {
        this.names = names;
        this.reader = reader;
        this.folder = folder;
    }

    /** The folder's nodes, by name and in that order. */
    static Map<String, Node> of(Names names, EntryReader reader, Folder folder) throws IOException {
        return of(names, reader, folder, Disk.children(folder.stored()));
    }

    /** The same, as if the folder held only these entries. */
    static Map<String, Node> of(Names names, EntryReader reader, Folder folder, List<Path> entries) throws IOException {
        FolderScan scan = new FolderScan(names, reader, folder);
        for (Path entry : entries) {
            if (StoredName.of(entry).isEntry() && !EntryReader.isStalePlaceholder(entry)) {
                scan.add(entry);
            }
        }
        scan.nameTheRest();
        return scan.listed;
    }

    private void add(Path entry) throws IOException {
        StoredName stored = StoredName.of(entry);
        if (stored.isShortened()) {
            addShortened(entry, stored);
            return;
        }
        Optional<String> name = names.decrypt(folder, stored.name());
        if (name.isPresent()) {
            addNamed(entry, name.get());
        } else if (!stored.isIdBackup()) {
            addUnnamed(entry, BAD_NAME);
        }
    }

    private void addShortened(Path entry, StoredName stored) throws IOException {
        Fault fault = Fault.syncing("its name has not arrived");
        for (Path file : longNameFiles(entry)) {
            Optional<String> text = Disk.readSmall(file, MAX_LONG_NAME_BYTES).map(bytes -> new String(bytes, US_ASCII));
            Optional<String> name = text.flatMap(encrypted -> names.decrypt(folder, encrypted))
                    .filter(clear -> stored.name()
                            .regionMatches(
                                    0, Disk.nameOf(names.slot(folder, clear).entry()), 0, HASH_CHARS));
            if (name.isPresent()) {
                addNamed(entry, name.get());
                return;
            }
            boolean endsTooSoon = text.isPresent() && !text.get().endsWith(Constants.CRYPTOMATOR_FILE_SUFFIX);
            fault = endsTooSoon ? BAD_NAME.unlessArriving(Disk.stat(file)) : BAD_NAME;
        }
        addUnnamed(entry, fault);
    }

    private static List<Path> longNameFiles(Path entry) throws IOException {
        return Files.isDirectory(entry, NOFOLLOW_LINKS)
                ? Disk.children(entry).stream()
                        .filter(file -> StoredName.of(file).isLongName())
                        .toList()
                : List.of();
    }

    private void addNamed(Path entry, String decrypted) throws IOException {
        if (!Names.isLegal(decrypted)) {
            addUnnamed(entry, Fault.damaged("no file can have its name"));
            return;
        }
        String name = Names.nfc(decrypted);
        boolean inItsSlot = Disk.nameOf(names.slot(folder, name).entry())
                .equals(StoredName.of(entry).name());
        for (Node node : reader.read(folder, entry, name)) {
            if (inItsSlot && node.copyOf() == null) {
                listed.put(name, node);
            } else {
                needingNames.add(node);
            }
        }
    }

    private void addUnnamed(Path entry, Fault fault) throws IOException {
        for (Node node : reader.read(folder, entry, "")) {
            needingNames.add(
                    StoredName.of(entry).isPlaceholder() || folder.id().equals(Folder.LOST_ID)
                            ? node
                            : node.with(fault));
        }
    }

    /** A copy with the id of a folder already listed is that folder: listed twice, deleting one would empty both. */
    private void nameTheRest() {
        Set<List<String>> folders = new HashSet<>();
        for (Node node : listed.values()) {
            if (node.folder() != null) {
                folders.add(List.of(node.name(), node.folder().id()));
            }
        }
        for (Node node : needingNames) {
            if (node.folder() == null
                    || folders.add(List.of(node.name(), node.folder().id()))) {
                String name = MadeUpNames.of(node, listed::containsKey);
                listed.put(name, node.listedAs(name, node.name().isEmpty() ? null : node.name()));
            }
        }
    }
}
