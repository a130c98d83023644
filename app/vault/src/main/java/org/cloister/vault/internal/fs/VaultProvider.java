package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.vault.internal.disk.Disk;
import org.jspecify.annotations.Nullable;

/** Translates {@code java.nio}'s calls. It is not installed, since a URI cannot unlock a vault. */
final class VaultProvider extends FileSystemProvider {
    static final String SCHEME = "cloister";
    static final VaultProvider INSTANCE = new VaultProvider();

    private VaultProvider() {}

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new UnsupportedOperationException("a vault is opened with its keys, not by URI");
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new FileSystemNotFoundException(uri.toString());
    }

    @Override
    public Path getPath(URI uri) {
        throw new FileSystemNotFoundException(uri.toString());
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        OpenMode mode = OpenMode.of(options);
        Call<VaultPath> file = () -> mode.createNew() ? itself(path) : of(path).resolve(path, options.toArray());
        return of(path).observed().call(() -> of(path).open(file.run(), mode, attributes));
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> accepted = new ArrayList<>();
        for (Entry entry :
                of(folder).observed().call(() -> of(folder).list(of(folder).resolve(folder)))) {
            Path child = folder.resolve(Disk.nameOf(entry.path()));
            if (filter.accept(child)) {
                accepted.add(child);
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return Collections.unmodifiableList(accepted).iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        of(folder).observed().run(() -> of(folder).changes().createFolder(itself(folder), attributes));
    }

    @Override
    public void createSymbolicLink(Path link, Path target, FileAttribute<?>... attributes) throws IOException {
        of(link).createLink(link, target.toString(), null, false);
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        return of(link).getPath(of(link).readLink(link));
    }

    @Override
    public void delete(Path path) throws IOException {
        VaultPath entry = itself(path);
        Escort.Step delete = () -> of(path).changes().delete(entry);
        of(path).observed().run(() -> of(path).escort().delete(entry, delete));
    }

    /** The copy is sealed under a key of its own (R13). */
    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        Set<CopyOption> given = Set.copyOf(List.of(options));
        VaultPath from = of(source).resolve(source, (Object[]) options);
        Entry entry = of(source).entry(from);
        FileTime modified = given.contains(COPY_ATTRIBUTES) ? entry.attributes().lastModifiedTime() : null;
        if (from.equals(itself(target))) {
            return;
        } else if (entry.problem() != null) {
            throw entry.problem();
        } else if (!given.contains(REPLACE_EXISTING) && of(target).find(target).isPresent()) {
            throw new FileAlreadyExistsException(target.toString());
        }
        switch (entry.kind()) {
            case FILE -> copyFile(entry, target, modified);
            case LINK -> of(target).replaceWithLink(target, of(from).readLink(from), modified);
            case FOLDER -> {
                Files.deleteIfExists(target);
                createDirectory(target);
                new VaultAttributeView(itself(target)).setTimes(modified, null, null);
            }
        }
    }

    private static void copyFile(Entry source, Path target, @Nullable FileTime modified) throws IOException {
        FileAttribute<?>[] attributes = source.attributes().isPosix() && Disk.isPosix(target)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(source.attributes().permissions())
                }
                : new FileAttribute<?>[0];
        try (FileChannel in = FileChannel.open(source.path());
                Replacement out = of(target).replace(target, attributes);
                Contents.Lease lease = of(target).contents().lease()) {
            while (in.read(lease.buffer().clear().limit(Contents.BATCH_BYTES)) > 0) {
                out.write(lease.buffer().flip());
            }
            out.commit(modified);
        }
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        Set<CopyOption> given = new HashSet<>(List.of(options));
        if (of(source).equals(of(target))) {
            boolean replace = given.contains(REPLACE_EXISTING) || given.contains(ATOMIC_MOVE);
            Escort.Step move = () -> of(source).changes().move(itself(source), itself(target), replace);
            of(source).observed().run(() -> of(source).escort().move(itself(source), itself(target), move));
            return;
        } else if (given.contains(ATOMIC_MOVE)) {
            throw new AtomicMoveNotSupportedException(
                    source.toString(), target.toString(), "they are in different vaults");
        } else if (of(source).entry(source).kind() == Kind.FOLDER
                && !of(source).list(source).isEmpty()) {
            throw new DirectoryNotEmptyException(source.toString());
        }
        of(source).checkWritable();
        given.addAll(List.of(COPY_ATTRIBUTES, NOFOLLOW_LINKS));
        copy(source, target, given.toArray(CopyOption[]::new));
        delete(source);
    }

    @Override
    public boolean isSameFile(Path one, Path other) throws IOException {
        return one.equals(other)
                || (one.getFileSystem().equals(other.getFileSystem())
                        && one.toRealPath().equals(other.toRealPath()));
    }

    @Override
    public boolean isHidden(Path path) {
        return Disk.nameOf(path).startsWith(".");
    }

    /** Storage's own: whether the vault is read-only is for its file system to say. */
    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return Files.getFileStore(of(path).storage());
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        Path stored = of(path).tree().get(of(path).resolve(path)).attributesPath();
        if (List.of(modes).contains(AccessMode.WRITE) && of(path).isReadOnly()) {
            throw new AccessDeniedException(path.toString(), null, "the vault is open read-only");
        } else if (modes.length > 0) {
            stored.getFileSystem().provider().checkAccess(stored, modes);
        }
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        boolean offered =
                type.isAssignableFrom(Disk.isPosix(path) ? PosixFileAttributeView.class : BasicFileAttributeView.class);
        return offered ? type.cast(new VaultAttributeView(VaultPath.cast(path), options)) : null;
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (!type.isAssignableFrom(Disk.isPosix(path) ? PosixFileAttributes.class : BasicFileAttributes.class)) {
            throw new UnsupportedOperationException("this vault has no " + type.getSimpleName());
        }
        return type.cast(new VaultAttributeView(VaultPath.cast(path), options).readAttributes());
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        return new VaultAttributeView(VaultPath.cast(path), options).read(attributes);
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) throws IOException {
        new VaultAttributeView(VaultPath.cast(path), options).set(attribute, value);
    }

    private static VaultFileSystem of(Path path) {
        return VaultPath.cast(path).getFileSystem();
    }

    private static VaultPath itself(Path path) throws IOException {
        return of(path).itself(path);
    }
}
