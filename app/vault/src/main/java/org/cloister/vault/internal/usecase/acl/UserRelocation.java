package org.cloister.vault.internal.usecase.acl;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.acl.Lookup;
import org.cloister.vault.internal.acl.RuledVault;
import org.cloister.vault.internal.acl.Spot;
import org.cloister.vault.internal.fs.Aside;
import org.cloister.vault.internal.fs.Depth;
import org.cloister.vault.internal.fs.VaultFileSystem;

/**
 * A user's move or copy. The target's old version goes only when the new one is whole. With a folder that takes several
 * steps, and a crash between them leaves a version beside it under a name that says so.
 */
final class UserRelocation {
    private final UserFiles user;
    private final RuledVault vault;
    private final Lookup lookup;

    UserRelocation(UserFiles user, RuledVault vault, Lookup lookup) {
        this.user = user;
        this.vault = vault;
        this.lookup = lookup;
    }

    boolean move(String from, String to, boolean overwrite) throws IOException {
        try (Closeable _ = vault.lock().change()) {
            Spot source = lookup.at(from);
            Spot target = lookup.at(to);
            requireApart(source, target, overwrite);
            for (Path moved : lookup.requireRemovable(source)) {
                Depth.check(target.path().resolve(source.path().relativize(moved)));
            }
            List<Path> replaced = lookup.requireRemovable(target);
            if (target.entry() == null || !(source.isFolder() || target.isFolder())) {
                Files.move(source.path(), target.path(), REPLACE_EXISTING);
            } else {
                swap(source.path(), target.path(), replaced);
            }
            return target.entry() == null;
        }
    }

    /** It is made of the user's own reads and writes, so it can reach nothing that they cannot. */
    boolean copy(String from, String to, boolean overwrite, boolean deep, Upload.Condition condition)
            throws IOException {
        Spot source = user.look(from);
        Spot target = user.look(to);
        requireApart(source, target, overwrite);
        ByteBuffer batch = ByteBuffer.allocate(VaultFileSystem.BATCH_BYTES);
        if (!source.isFolder() && !target.isFolder()) {
            return copyFile(from, to, overwrite, condition, batch);
        }
        try (Closeable _ = vault.lock().look()) {
            lookup.requireRemovable(target);
        }
        String unfinished = Aside.unfinishedCopyFor(target.path()).toString();
        try (Closeable _ = () -> discard(unfinished)) {
            copyTree(user.stat(from), unfinished, deep, batch);
            try (Closeable _ = vault.lock().change()) {
                condition.check(user.find(to));
                return move(unfinished, to, overwrite);
            }
        }
    }

    private void copyTree(Item source, String to, boolean deep, ByteBuffer batch) throws IOException {
        if (!source.isFolder()) {
            copyFile(source.path(), to, false, _ -> {}, batch);
            return;
        }
        user.makeFolder(to);
        for (Item child : deep ? user.list(source.path()) : List.<Item>of()) {
            copyTree(child, to + "/" + child.name(), true, batch);
        }
    }

    private boolean copyFile(String from, String to, boolean overwrite, Upload.Condition condition, ByteBuffer batch)
            throws IOException {
        try (Download in = user.read(from);
                Upload out = user.write(to)) {
            while (in.channel().read(batch.clear()) > 0) {
                out.write(batch.flip());
            }
            return out.commit(in.item().modified(), present -> {
                condition.check(present);
                if (present.isPresent() && !overwrite) {
                    throw exists(to);
                }
            });
        }
    }

    private static void swap(Path source, Path target, List<Path> replaced) throws IOException {
        Path aside = Aside.replace(source, target);
        for (Path old : replaced) {
            Files.delete(aside.resolve(target.relativize(old)));
        }
    }

    private void discard(String path) throws IOException {
        if (user.find(path).isPresent()) {
            user.delete(path);
        }
    }

    private static void requireApart(Spot source, Spot target, boolean overwrite) throws IOException {
        source.visible();
        if (target.path().startsWith(source.path()) || source.path().startsWith(target.path())) {
            throw CloisterException.invalidInput("One of " + source.path() + " and " + target.path()
                    + " lies within the other. Choose another place.");
        } else if (target.isVisible() && !overwrite) {
            throw exists(target.path().toString());
        }
    }

    private static FileAlreadyExistsException exists(String path) {
        return new FileAlreadyExistsException(path, null, "already exists");
    }
}
