package org.cloister.vault.internal.acl;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Right;
import org.jspecify.annotations.Nullable;

/**
 * Works out one user's rights, from the root down: one rule is read for each level. Whatever cannot be read is an error,
 * and never counts as absent. Callers hold the {@link RuleLock}, to look or to change.
 */
public final class Lookup {
    private final VaultFileSystem files;
    private final ContentFolders folders;
    private final Rules rules;
    private final Members members;
    private final Address user;

    public Lookup(RuledVault vault, Members members, Address user) {
        this.files = vault.files();
        this.folders = new ContentFolders(files);
        this.rules = vault.rules();
        this.members = members;
        this.user = user;
    }

    /** Begins a request: it first looks for news of the team. */
    public Spot at(String path) throws IOException {
        members.refresh();
        return at(Paths.parse(files, path));
    }

    /** Everything in a folder, whether or not the user may read it. */
    public List<Spot> children(Spot folder) throws IOException {
        Depth.check(folder.path());
        String id = folders.idOf(folder.path());
        List<Spot> children = new ArrayList<>();
        try {
            for (Entry listed : files.list(folder.path())) {
                try {
                    Entry child = Paths.isReserved(listed.path()) ? null : settled(listed);
                    if (child != null) {
                        Spot spot = spotOf(child, id, folder.right());
                        if (isStillThere(child)) {
                            children.add(spot);
                        }
                    }
                } catch (NoSuchFileException | NotDirectoryException _) {
                    // Another process has just taken the folder away.
                }
            }
        } catch (CloisterException e) {
            // The message would name an entry that the user may not be allowed to know of.
            String state = switch (e.reason()) {
                case DAMAGED -> "is damaged. The vault's keepers can find it with `cloister check`.";
                case SYNCING -> "is still syncing. Try again later.";
                default -> "cannot be read by this server.";
            };
            throw new CloisterException(e.reason(), "Something in " + folder.path() + " " + state, e);
        }
        return children;
    }

    /**
     * Refuses unless the user may move or delete an entry with all that it holds. Links go with their folder.
     *
     * @return the entries, each after all that it holds
     */
    public List<Path> requireRemovable(Spot top) throws IOException {
        top.requireNameWritable();
        List<Path> paths = new ArrayList<>();
        collect(top, top, paths);
        return paths;
    }

    private void collect(Spot spot, Spot top, List<Path> paths) throws IOException {
        for (Spot child : spot.isFolder() ? children(spot) : List.<Spot>of()) {
            boolean isLink = child.entry() != null && child.entry().kind() == Kind.LINK;
            if (!isLink && !child.right().includes(Right.WRITE)) {
                throw new AccessDeniedException(
                        top.path().toString(), null, "it holds something that you may not change");
            }
            collect(child, top, paths);
        }
        paths.add(spot.path());
    }

    private Spot at(Path path) throws IOException {
        if (Paths.isReserved(path)) {
            return new Spot(path, null, null, Right.NONE, Right.NONE);
        } else if (path.getParent() == null) {
            return spotOf(files.entry(path), "", Right.NONE);
        }
        Path folder = Disk.parentOf(path);
        List<String> ids;
        try {
            ids = folders.idsAlong(folder);
        } catch (NoSuchFileException | NotDirectoryException e) {
            Spot above = at(folder);
            return new Spot(path, null, null, Right.NONE, above.entry() == null ? above.onFolder() : above.right());
        }
        Right onFolder = Right.NONE;
        Path level = files.getPath("/");
        for (int depth = 0; depth < ids.size(); depth++) {
            onFolder = rightOn(level, Kind.FOLDER, Rules.keyOfFolder(ids.get(depth)), onFolder);
            level = level.resolve(path.getName(depth));
        }
        Entry entry = settled(files.find(path).orElse(null));
        return entry == null
                ? new Spot(path, null, Rules.keyOfFile(ids.getLast(), path), Right.NONE, onFolder)
                : spotOf(entry, ids.getLast(), onFolder);
    }

    /** An entry that is being made or moved can look faulty to a reader who meets it halfway, so a fault is looked at twice. */
    private @Nullable Entry settled(@Nullable Entry entry) throws IOException {
        return entry == null || entry.problem() == null
                ? entry
                : files.find(entry.path()).orElse(null);
    }

    /** A rule leaves after its entry, so only an entry that outlasts the reading of its rule was judged by it. */
    private boolean isStillThere(Entry entry) throws IOException {
        return Files.exists(entry.attributes().fileKey())
                || files.find(entry.path()).isPresent();
    }

    private Spot spotOf(Entry entry, String folderId, Right onFolder) throws IOException {
        if (entry.problem() != null) {
            throw entry.problem(); // Even its kind is a guess, so its rule cannot be found.
        }
        Id key = entry.kind() == Kind.FOLDER ? rules.keyOf(entry) : Rules.keyOfFile(folderId, entry.path());
        Right right = entry.kind() == Kind.LINK ? Right.NONE : rightOn(entry.path(), entry.kind(), key, onFolder);
        return new Spot(entry.path(), entry, key, right, onFolder);
    }

    private Right rightOn(Path path, Kind kind, Id key, Right onFolder) throws IOException {
        Rule rule = rules.ofFound(key, path);
        return rightBy(Paths.isStray(path, kind) ? rule.inheriting(false) : rule, onFolder);
    }

    /** The user's right on an entry that has this rule. */
    public Right rightBy(Rule rule, Right onFolder) throws IOException {
        return rule.rightOf(user, group -> members.isIn(group, user), onFolder);
    }
}
