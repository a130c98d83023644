package org.cloister.vault.internal.fs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.protect.Ledger;
import org.cloister.vault.internal.protect.Name;
import org.cloister.vault.internal.protect.Version;

/** Takes down what a vault holds, as storage has it, for a ledger to start from. */
public final class Census {
    private final Map<Name, Version> versions = new HashMap<>();
    private final List<CloisterException> unreadable = new ArrayList<>();

    /**
     * Reads the header and the chunks' nonces of every file in a file system that is not guarded. It syncs what it takes
     * down: whatever a power cut undid afterwards would look like a rollback.
     */
    public Census(VaultFileSystem vault, Ledger ledger) throws IOException {
        Set<String> entered = new HashSet<>();
        for (Deque<VaultPath> next = new ArrayDeque<>(List.of(vault.itself(vault.getPath("/")))); !next.isEmpty(); ) {
            VaultPath path = next.remove();
            Depth.check(path);
            Folder folder = vault.tree().folder(path);
            DurableFiles.syncFolder(folder.stored());
            for (Node node : entered.add(folder.id()) ? vault.tree().list(path).values() : List.<Node>of()) {
                VaultPath child = VaultPath.cast(path.resolve(node.name()));
                try {
                    versions.put(new Name(folder.id(), node.name()), versionOf(node, child, vault.contents(), ledger));
                    if (!node.payload().equals(node.entry())) {
                        DurableFiles.syncFolder(node.entry());
                    }
                    if (node.kind() == Kind.FOLDER) {
                        next.add(child);
                    }
                } catch (CloisterException e) {
                    Turns.requireFault(e);
                    unreadable.add(e);
                }
            }
        }
    }

    public Map<Name, Version> versions() {
        return Collections.unmodifiableMap(versions);
    }

    /** Why each entry that is left out could not be read. */
    public List<CloisterException> unreadable() {
        return List.copyOf(unreadable);
    }

    /** A file's contents are durable once this returns. */
    static Version versionOf(Node node, Path shownAs, Contents contents, Ledger ledger) throws IOException {
        Folder folder = node.requireSound(shownAs).folder();
        if (folder != null) {
            return new Version.Folder(folder.id());
        } else if (node.kind() == Kind.LINK) {
            byte[] ciphertext = contents.readSingleChunk(node.payload(), shownAs);
            contents.openLink(ciphertext, node.payload(), shownAs);
            return new Version.Link(Id.hash(ciphertext));
        }
        try (ChunkFile file = ChunkFile.open(contents, node.payload(), shownAs)) {
            file.stored().force();
            return file.version(ledger);
        }
    }
}
