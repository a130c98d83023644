package org.cloister.vault.internal.webdav;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** A mount's share: all of a vault but its links. */
record WholeVault(VaultFileSystem vault) implements Share {
    @Override
    public String user() {
        return "another client";
    }

    /** A mount has one user. */
    @Override
    public Closeable exclusively() {
        return () -> {};
    }

    @Override
    public Optional<Item> find(String path) throws IOException {
        try {
            return vault.find(at(path)).filter(WholeVault::isShown).map(WholeVault::itemOf);
        } catch (NoSuchFileException | NotDirectoryException _) {
            return Optional.empty();
        }
    }

    @Override
    public List<Item> list(String folder) throws IOException {
        return vault.list(at(folder)).stream()
                .filter(WholeVault::isShown)
                .map(WholeVault::itemOf)
                .toList();
    }

    @Override
    public Download read(String file) throws IOException {
        Instant modified = vault.entry(at(file)).attributes().lastModifiedTime().toInstant();
        FileChannel channel = FileChannel.open(at(file), READ, NOFOLLOW_LINKS);
        return new Download(new Item(file, false, channel.size(), modified, null), channel, channel);
    }

    @Override
    public void checkWrite(String path) throws IOException {
        vault.find(at(path)); // Throws unless the path leads through sound folders.
    }

    /** A new version keeps the old one's permissions. */
    @Override
    public Upload write(String file) throws IOException {
        Optional<Entry> old = vault.find(at(file));
        if (old.filter(entry -> entry.kind() != Kind.FILE).isPresent()) {
            throw new FileAlreadyExistsException(file, null, "it is not a file");
        }
        FileAttribute<?>[] permissions = old.map(Entry::attributes).stream()
                .filter(attributes -> attributes.isPosix())
                .map(attributes -> PosixFilePermissions.asFileAttribute(attributes.permissions()))
                .toArray(FileAttribute<?>[]::new);
        Replacement replacement = vault.replace(at(file), permissions);
        return new Upload() {
            @Override
            public void write(ByteBuffer data) throws IOException {
                replacement.write(data);
            }

            @Override
            public boolean commit(@Nullable Instant modified, Condition condition) throws IOException {
                Optional<Item> present = find(file);
                condition.check(present);
                replacement.commit(modified == null ? null : FileTime.from(modified));
                return present.isEmpty();
            }

            @Override
            public void close() throws IOException {
                replacement.close();
            }
        };
    }

    @Override
    public void makeFolder(String path) throws IOException {
        Files.createDirectory(at(path));
    }

    @Override
    public void delete(String tree) throws IOException {
        new VaultFiles(vault).remove(tree, true);
    }

    @Override
    public boolean move(String from, String to, boolean overwrite) throws IOException {
        boolean isNew = checkTarget(to, overwrite);
        new VaultRelocation(vault).move(at(from), at(to));
        return isNew;
    }

    @Override
    public boolean copy(String from, String to, boolean overwrite, boolean deep, Condition condition)
            throws IOException {
        condition.check(find(to));
        boolean isNew = checkTarget(to, overwrite);
        new VaultRelocation(vault).copy(at(from), at(to), deep);
        return isNew;
    }

    @Override
    public void setModified(String path, Instant time) throws IOException {
        Files.setLastModifiedTime(at(path), FileTime.from(time));
    }

    @Override
    public Optional<Element> property(Item item, Element name, Document answer) throws IOException {
        boolean wantsUsed = DomUtil.matches(name, "quota-used-bytes", NAMESPACE);
        if (!item.isFolder() || !(wantsUsed || DomUtil.matches(name, "quota-available-bytes", NAMESPACE))) {
            return Optional.empty();
        }
        FileStore disk = Files.getFileStore(vault.storage());
        long bytes = wantsUsed ? disk.getTotalSpace() - disk.getUsableSpace() : disk.getUsableSpace();
        return Optional.of(DomUtil.createElement(answer, name.getLocalName(), NAMESPACE, String.valueOf(bytes)));
    }

    @Override
    public void setProperty(Item item, Element property) throws IOException {
        throw CloisterException.invalidInput("A mount sets no permissions. Use `cloister acl`.");
    }

    private boolean checkTarget(String to, boolean overwrite) throws IOException {
        boolean isNew = vault.find(at(to)).isEmpty();
        if (!isNew && !overwrite) {
            throw new FileAlreadyExistsException(to);
        }
        return isNew;
    }

    private Path at(String path) {
        return vault.getPath(path);
    }

    private static boolean isShown(Entry entry) {
        return entry.kind() != Kind.LINK;
    }

    private static Item itemOf(Entry entry) {
        return new Item(
                entry.path().toString(),
                entry.kind() == Kind.FOLDER,
                entry.attributes().size(),
                entry.attributes().lastModifiedTime().toInstant(),
                null);
    }
}
