package org.cloister.vault.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.rekey.Transfer;

/**
 * Copies all that can be read of a tree into new folders, which share nothing with it. It replaces nothing, and running
 * it again goes on where it stopped.
 */
public final class TreeCopy {
    private record Step(Entry source, Path target) {}

    private final Transfer transfer;
    private final Predicate<Path> includes;

    /** It enters each content folder that is included, once. */
    TreeCopy(VaultFileSystem from, VaultFileSystem to, Predicate<Path> includes) {
        this.transfer = new Transfer(from, to);
        this.includes = includes;
    }

    /** Gives a folder's second name a copy of its own, so that no change under one name shows under the other. */
    public static void separate(VaultFileSystem vault, Path secondName) throws IOException {
        String tag = Id.hash(new ContentFolders(vault).idOf(secondName).getBytes(UTF_8))
                .toString()
                .substring(0, 8);
        TreeCopy copier = new TreeCopy(vault, vault, _ -> true);
        Entry original = vault.entry(secondName);
        Path copy = copier.placeOf(original, secondName.resolveSibling("copy " + tag));
        if (vault.find(copy).isEmpty()) {
            Files.createDirectory(copy, Transfer.permissionsOf(original));
        }
        RuledVault.of(vault).shut(copy); // Nothing in it will have the rule that its original has.
        copier.copy(secondName, copy);
        ContentFolders.unlink(vault, secondName);
        Files.move(copy, secondName);
    }

    /** Returns the target, or a like name if something else has that one. */
    Path copy(Path folder, Path target) throws IOException {
        walk(folder, target, true);
        return placeOf(transfer.from().entry(folder), target);
    }

    boolean isCopied(Path folder, Path target) throws IOException {
        return walk(folder, target, false);
    }

    private boolean walk(Path folder, Path top, boolean copies) throws IOException {
        Set<Path> entered = new HashSet<>();
        Deque<Step> next = new ArrayDeque<>(List.of(new Step(transfer.from().entry(folder), top)));
        while (!next.isEmpty()) {
            Transfer.checkCancelled();
            Step step = next.remove();
            Entry source = step.source();
            boolean isFolder = source.kind() == Kind.FOLDER;
            Path stored = source.attributes().fileKey();
            if (isFolder
                    ? !includes.test(stored) || !entered.add(stored)
                    : TreeCheck.faultOf(transfer.from(), source, transfer.batch())
                            .isPresent()) {
                continue;
            }
            Path target = placeOf(source, step.target());
            if (transfer.to().find(target).isEmpty()) {
                if (!copies) {
                    return false;
                } else if (isFolder) {
                    Files.createDirectory(target, Transfer.permissionsOf(source));
                } else {
                    transfer.copy(source, target, _ -> {});
                }
            }
            for (Entry child : isFolder ? transfer.from().list(source.path()) : List.<Entry>of()) {
                if (child.problem() == null) {
                    next.add(new Step(child, target.resolve(nameOf(child))));
                }
            }
        }
        return true;
    }

    /** The first of a name's variants that is free, or is this entry's copy already. */
    private Path placeOf(Entry source, Path wanted) throws IOException {
        for (int n = 1; ; n++) {
            Path place = n == 1 ? wanted : wanted.resolveSibling(Disk.nameOf(wanted) + " (" + n + ")");
            Optional<Entry> there = transfer.to().find(place);
            if (there.isEmpty() || isCopy(source, there.get())) {
                return place;
            }
        }
    }

    private boolean isCopy(Entry source, Entry there) throws IOException {
        if (there.problem() != null || there.kind() != source.kind()) {
            return false;
        }
        try {
            return source.kind() == Kind.FOLDER || transfer.isCopied(source, there.path());
        } catch (CloisterException e) {
            return false;
        }
    }

    /** A real name must not look made up: looking for a free one would list its folder each time. */
    private static String nameOf(Entry entry) {
        return Disk.nameOf(entry.path()).replaceAll("\\(((?:unnamed|conflict) [0-9a-f]{8})\\)", "[$1]");
    }
}
