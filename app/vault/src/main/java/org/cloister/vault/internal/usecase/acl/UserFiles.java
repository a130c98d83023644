package org.cloister.vault.internal.usecase.acl;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.acl.Lookup;
import org.cloister.vault.internal.acl.Rule;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.acl.Rules;
import org.cloister.vault.internal.acl.Spot;
import org.cloister.vault.internal.acl.Staged;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.fs.ContentFolders;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.model.Right;
import org.jspecify.annotations.Nullable;

/**
 * A vault as one user of a server may see and change it; {@code docs/permissions.md} gives the rules. Every call reads the
 * team's log and the permissions anew. It is safe to use from many threads.
 *
 * <p>What the user may not read is a {@link NoSuchFileException}, as are links and the reserved folder. A change that they
 * may not make is an {@link AccessDeniedException}. The caller vouches for the address.
 */
public final class UserFiles {
    /** How often a file may be replaced between being checked and being opened. */
    private static final int OPEN_ATTEMPTS = 100;

    private final AccessControl control;
    private final RuledVault vault;
    private final Lookup lookup;
    private final Address user;

    UserFiles(AccessControl control, RuledVault vault, Lookup lookup, Address user) {
        this.control = control;
        this.vault = vault;
        this.lookup = lookup;
        this.user = user;
    }

    /**
     * Holds up everyone else's changes until it is closed, on the same thread, so that a caller's own check and its change
     * are one step.
     */
    public Closeable exclusively() throws IOException {
        return vault.lock().change();
    }

    public Optional<Item> find(String path) throws IOException {
        return itemAt(look(path));
    }

    public Item stat(String path) throws IOException {
        Spot spot = look(path);
        return Item.of(spot.visible(), spot.right());
    }

    /** What the user may read in a folder, by name. Anyone may ask that of the root. */
    public List<Item> list(String folder) throws IOException {
        try (Closeable _ = vault.lock().look()) {
            Spot spot = lookup.at(folder);
            if (!spot.visible().attributes().isDirectory()) {
                throw new NotDirectoryException(spot.path().toString());
            }
            List<Item> items = new ArrayList<>();
            for (Spot child : lookup.children(spot)) {
                itemAt(child).ifPresent(items::add);
            }
            return items;
        }
    }

    /** Opens the very file whose rule was checked, whatever another process puts in its place meanwhile. */
    public Download read(String path) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try (Closeable _ = vault.lock().look()) {
                Spot spot = lookup.at(path);
                Entry checked = spot.visible();
                FileChannel channel = FileChannel.open(spot.path(), NOFOLLOW_LINKS);
                boolean isSame = false;
                try {
                    String stamp = vault.files().entry(spot.path()).attributes().stamp();
                    isSame = stamp.equals(checked.attributes().stamp());
                } finally {
                    if (!isSame) {
                        channel.close();
                    }
                }
                if (isSame) {
                    return new Download(Item.of(checked, spot.right()), channel);
                } else if (attempt == OPEN_ATTEMPTS) {
                    throw new BusyException(spot.path(), "it keeps changing. Try again");
                }
            }
        }
    }

    /** Refuses unless the user may change the file or folder at this path, or make one there. */
    public void checkWrite(String path) throws IOException {
        look(path).requireWritable();
        vault.files().checkWritable();
    }

    /** Starts a file, or a new version of one, which keeps its permissions. */
    public Upload write(String path) throws IOException {
        Spot spot = look(path);
        requireWritableFile(spot);
        return new Upload(this, path, control.stage(spot));
    }

    public void makeFolder(String path) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Spot spot = lookup.at(path);
            if (spot.isVisible()) {
                throw new FileAlreadyExistsException(spot.path().toString(), null, "already exists");
            }
            spot.requireNameWritable();
            String id = UUID.randomUUID().toString();
            vault.rules().write(Rules.keyOfFolder(id), Rule.BLANK.createdBy(user));
            new ContentFolders(vault.files()).create(spot.path(), id);
        }
    }

    /** Deletes an entry with all that it holds. Unless the user may delete all of that, nothing is deleted. */
    public void delete(String path) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Spot spot = lookup.at(path);
            spot.visible();
            for (Path each : lookup.requireRemovable(spot)) {
                Files.delete(each);
            }
        }
    }

    public void setModified(String path, Instant modified) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Path entry = lookup.at(path).require(Right.WRITE).path();
            Files.getFileAttributeView(entry, BasicFileAttributeView.class, NOFOLLOW_LINKS)
                    .setTimes(FileTime.from(modified), null, null);
        }
    }

    /** Moves an entry with its own permissions, if the user could delete it. Tells whether the target is new. */
    public boolean move(String from, String to, boolean overwrite) throws IOException {
        return new UserRelocation(this, vault, lookup).move(from, to, overwrite);
    }

    /**
     * Copies what the user may read. The copies are theirs, as if they had uploaded them.
     *
     * @param deep whether a folder is copied with what it holds
     * @param condition is asked about the target as the copy is about to show
     * @return whether the target is new
     */
    public boolean copy(String from, String to, boolean overwrite, boolean deep, Upload.Condition condition)
            throws IOException {
        return new UserRelocation(this, vault, lookup).copy(from, to, overwrite, deep, condition);
    }

    /** For owners alone. */
    public Permissions permissions(String path) throws IOException {
        try (Closeable _ = vault.lock().look()) {
            lookup.at(path).require(Right.OWN);
            return control.permissions(path);
        }
    }

    /** As {@link AccessControl#setRights}, for owners alone. */
    public void setRights(String path, Map<Grantee, Right> rights) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            lookup.at(path).require(Right.OWN);
            control.setRights(path, rights);
        }
    }

    /** As {@link AccessControl#setInheritance}, for owners alone, and not if they would stop being one by it. */
    public void setInheritance(String path, boolean inherits) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Spot spot = lookup.at(path);
            spot.require(Right.OWN);
            Rule next = vault.rules().read(spot.requireWritable(), spot.path()).inheriting(inherits);
            if (lookup.rightBy(next, spot.onFolder()) != Right.OWN) {
                throw CloisterException.invalidInput("You own " + spot.path()
                        + " only by inheritance, and would lose it. First make yourself or your group its owner.");
            }
            control.setInheritance(path, inherits);
        }
    }

    /** A new file's rule is written first, so that the file is never without it. */
    boolean commit(String path, Staged staged, @Nullable Instant modified, Upload.Condition condition)
            throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Spot spot = lookup.at(path);
            Id key = requireWritableFile(spot);
            condition.check(itemAt(spot));
            boolean isNew = spot.entry() == null;
            if (isNew) {
                Rule left = vault.rules().read(key, spot.path());
                vault.rules().write(key, left.restriction().createdBy(user));
            }
            staged.commit(FileTime.from(Objects.requireNonNullElseGet(modified, Instant::now)));
            return isNew;
        }
    }

    Spot look(String path) throws IOException {
        try (Closeable _ = vault.lock().look()) {
            return lookup.at(path);
        }
    }

    private static Id requireWritableFile(Spot spot) throws FileSystemException {
        Id key = spot.requireWritable();
        if (spot.isFolder()) {
            throw new FileAlreadyExistsException(spot.path().toString(), null, "is a folder");
        }
        return key;
    }

    private static Optional<Item> itemAt(Spot spot) throws NoSuchFileException {
        return spot.isVisible() ? Optional.of(Item.of(spot.visible(), spot.right())) : Optional.empty();
    }
}
