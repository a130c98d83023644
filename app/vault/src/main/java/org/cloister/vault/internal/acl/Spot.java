package org.cloister.vault.internal.acl;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.model.Right;
import org.jspecify.annotations.Nullable;

/**
 * A path, what is there, and one user's rights on it. Its refusals tell a user nothing of what they may not read, except
 * that a name is taken in a folder where they may write.
 *
 * @param entry null if nothing is there
 * @param key of the entry's rule, or of the rule that a new file would have; null if the folder is not there either
 * @param right none on a link, which is not there for users
 * @param onFolder the right on the folder that holds it, or else on the nearest one above that exists
 */
public record Spot(
        Path path, @Nullable Entry entry, @Nullable Id key, Right right, Right onFolder) {
    public boolean isVisible() {
        return entry != null && (right.includes(Right.READ) || path.getParent() == null);
    }

    public boolean isFolder() {
        return entry != null && entry.kind() == Kind.FOLDER;
    }

    /** What may not be read is refused in the very words of what is not there. */
    public Entry visible() throws NoSuchFileException {
        if (entry == null || !isVisible()) {
            throw new NoSuchFileException(path.toString(), null, "no such file or folder");
        }
        return entry;
    }

    /** The entry, if the user has that right on it. */
    public Entry require(Right needed) throws NoSuchFileException, AccessDeniedException {
        Entry found = visible();
        if (!right.includes(needed)) {
            throw needed == Right.OWN ? denied("only its owners may read or change its permissions") : notWritable();
        }
        return found;
    }

    /** Refuses unless the user may change what is here, or make something here if nothing is. Gives {@link #key}. */
    public Id requireWritable() throws NoSuchFileException, AccessDeniedException {
        if (!(entry == null ? onFolder : right).includes(Right.WRITE)) {
            throw notWritable();
        } else if (entry == null && Paths.isLostAndFound(path)) {
            throw keptForRepairs();
        } else if (key == null) {
            throw new NoSuchFileException(String.valueOf(path.getParent()), null, "no such folder");
        }
        return key;
    }

    /** Refuses unless the user may add the name to its folder, or take it away. */
    public void requireNameWritable() throws NoSuchFileException, AccessDeniedException {
        if (!onFolder.includes(Right.WRITE)) {
            throw notWritable();
        } else if (Paths.isLostAndFound(path)) {
            throw keptForRepairs();
        }
        requireWritable();
    }

    /** Whoever made that folder would own all that is later rescued into it. */
    private AccessDeniedException keptForRepairs() {
        return denied("this name is kept for what a repair finds. Use another");
    }

    private AccessDeniedException notWritable() {
        return denied("you may not write here. Ask an owner of the folder for the right");
    }

    private AccessDeniedException denied(String why) {
        return new AccessDeniedException(path.toString(), null, why);
    }
}
