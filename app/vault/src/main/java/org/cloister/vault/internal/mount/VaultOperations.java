package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessMode;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.VaultAttributes;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.jfuse.api.DirFiller;
import org.cryptomator.jfuse.api.Errno;
import org.cryptomator.jfuse.api.FileInfo;
import org.cryptomator.jfuse.api.FileModes;
import org.cryptomator.jfuse.api.FuseConfig;
import org.cryptomator.jfuse.api.FuseConnInfo;
import org.cryptomator.jfuse.api.FuseOperations;
import org.cryptomator.jfuse.api.FuseOperationsDecorator;
import org.cryptomator.jfuse.api.Stat;
import org.cryptomator.jfuse.api.Statvfs;
import org.cryptomator.jfuse.api.TimeSpec;
import org.jspecify.annotations.Nullable;

/** A vault's FUSE operations: those on names and attributes here, and the rest in {@link FileOperations}. */
final class VaultOperations implements FuseOperationsDecorator {
    private static final int NAME_MAX = 255;
    private static final int BLOCK_BYTES = 4096;
    private static final Map<AccessMode, Integer> ACCESS_BITS =
            Map.of(AccessMode.READ, 4, AccessMode.WRITE, 2, AccessMode.EXECUTE, 1);
    private static final int RENAME_NOREPLACE = 1;
    /** What jfuse makes of bytes that are not UTF-8, so that different names would become one. */
    private static final char UNDECODED = '\uFFFD';

    private final VaultFileSystem files;
    private final FileStore disk;
    private final Calls calls;
    private final KernelSizes sizes;
    private final Listings listings;
    private final FileOperations contents;

    VaultOperations(VaultFileSystem files, Activity activity, KernelSizes sizes, Errno errno) throws IOException {
        this.files = files;
        this.disk = Files.getFileStore(files.storage());
        this.calls = new Calls(files, activity);
        this.sizes = sizes;
        this.listings = new Listings(files, sizes);
        this.contents = new FileOperations(files, calls, sizes, errno);
    }

    @Override
    public FuseOperations delegate() {
        return contents;
    }

    @Override
    public Set<Operation> supportedOperations() {
        Set<Operation> operations = EnumSet.of(
                Operation.INIT,
                Operation.STATFS,
                Operation.GET_ATTR,
                Operation.ACCESS,
                Operation.CHMOD,
                Operation.CHOWN,
                Operation.UTIMENS,
                Operation.OPEN_DIR,
                Operation.READ_DIR,
                Operation.FSYNCDIR,
                Operation.RELEASE_DIR,
                Operation.READLINK,
                Operation.SYMLINK,
                Operation.MKDIR,
                Operation.RMDIR,
                Operation.UNLINK,
                Operation.RENAME);
        operations.addAll(contents.supportedOperations());
        return operations;
    }

    /** The first would fetch attributes between any write and read. The second would list most names without theirs. */
    @Override
    public void init(FuseConnInfo connection, @Nullable FuseConfig config) {
        int unwanted = FuseConnInfo.FUSE_CAP_AUTO_INVAL_DATA | FuseConnInfo.FUSE_CAP_READDIRPLUS_AUTO;
        connection.setWant(connection.want() & ~unwanted);
    }

    @Override
    public int statfs(String path, Statvfs space) {
        return calls.reading(() -> {
            space.setBsize(BLOCK_BYTES);
            space.setFrsize(BLOCK_BYTES);
            space.setBlocks(disk.getTotalSpace() / BLOCK_BYTES);
            space.setBavail(disk.getUsableSpace() / BLOCK_BYTES);
            space.setBfree(space.getBavail());
            space.setNameMax(NAME_MAX);
            return 0;
        });
    }

    /** The root must always answer, or the mount counts as dead. */
    @Override
    public int getattr(String path, Stat stat, @Nullable FileInfo info) {
        int result = calls.reading(() -> {
            Optional<Entry> entry = files.find(files.getPath(path));
            if (entry.isEmpty()) {
                return -Errnos.ENOENT;
            }
            VaultAttributes attributes = entry.get().attributes();
            Stats.fill(stat, attributes, Math.max(files.sizeForReaders(attributes), sizes.foundByCaller(path)));
            sizes.told(path, stat.getSize());
            return 0;
        });
        if (result < 0 && path.equals("/")) {
            Stats.fillFolder(stat);
            return 0;
        }
        return result;
    }

    @Override
    public int access(String path, int mask) {
        return calls.reading(() -> {
            Set<AccessMode> modes =
                    Maps.filterValues(ACCESS_BITS, bit -> (mask & bit) != 0).keySet();
            if (modes.contains(AccessMode.WRITE) && files.isReadOnly()) {
                return -Errnos.EROFS;
            }
            files.provider().checkAccess(files.getPath(path), modes.toArray(AccessMode[]::new));
            return 0;
        });
    }

    @Override
    public int chmod(String path, int mode, @Nullable FileInfo info) {
        return calls.changing(() -> {
            Files.getFileAttributeView(files.getPath(path), PosixFileAttributeView.class, NOFOLLOW_LINKS)
                    .setPermissions(FileModes.toPermissions(mode));
            return 0;
        });
    }

    /** Does nothing and succeeds, which lets {@code cp -a} and {@code rsync -a} go on. */
    @Override
    public int chown(String path, int user, int group, @Nullable FileInfo info) {
        return 0;
    }

    @Override
    public int utimens(String path, TimeSpec accessed, TimeSpec modified, @Nullable FileInfo info) {
        return calls.changing(() -> {
            Files.getFileAttributeView(files.getPath(path), BasicFileAttributeView.class, NOFOLLOW_LINKS)
                    .setTimes(timeOf(modified), timeOf(accessed), null);
            return 0;
        });
    }

    @Override
    public int opendir(String path, FileInfo info) {
        return calls.reading(() -> {
            listings.open(info);
            return 0;
        });
    }

    @Override
    public int readdir(String path, DirFiller filler, long offset, FileInfo info, int flags) {
        return calls.reading(() -> {
            listings.read(path, filler, offset, info);
            return 0;
        });
    }

    @Override
    public int releasedir(@Nullable String path, FileInfo info) {
        return calls.reading(() -> {
            listings.close(info);
            return 0;
        });
    }

    @Override
    public int fsyncdir(@Nullable String path, int dataOnly, FileInfo info) {
        return calls.reading(() -> {
            if (path != null) {
                DurableFiles.syncFolder(
                        files.entry(files.getPath(path)).attributes().fileKey());
            }
            return 0;
        });
    }

    @Override
    public int readlink(String path, ByteBuffer buffer, long size) {
        return calls.reading(() -> {
            byte[] target = files.readLink(files.getPath(path)).getBytes(UTF_8);
            buffer.put(target, 0, (int) Math.min(target.length, size - 1)).put((byte) 0);
            return 0;
        });
    }

    @Override
    public int symlink(String target, String path) {
        return naming(path, () -> {
            if (target.indexOf(UNDECODED) >= 0) {
                return -Errnos.EILSEQ;
            }
            Files.createSymbolicLink(files.getPath(path), files.getPath(target));
            if (!files.getPath(target).toString().equals(target)) {
                files.replaceWithLink(files.getPath(path), target, null);
            }
            return 0;
        });
    }

    /** The owner keeps every right, since the folder's id is stored inside it. */
    @Override
    public int mkdir(String path, int mode) {
        return naming(path, () -> {
            Files.createDirectory(
                    files.getPath(path), PosixFilePermissions.asFileAttribute(FileModes.toPermissions(mode | 0700)));
            return 0;
        });
    }

    @Override
    public int rmdir(String path) {
        return calls.changing(() -> {
            if (holdsOpenFiles(path)) {
                return -Errnos.ENOTEMPTY;
            }
            Files.delete(files.getPath(path));
            return 0;
        });
    }

    @Override
    public int unlink(String path) {
        return calls.changing(() -> {
            Files.delete(files.getPath(path));
            return 0;
        });
    }

    @Override
    public int rename(String from, String to, int flags) {
        return naming(to, () -> {
            sizes.forget(to);
            if (flags == RENAME_NOREPLACE) {
                Files.move(files.getPath(from), files.getPath(to));
                return 0;
            } else if (flags != 0) {
                return -Errnos.EINVAL;
            } else if (holdsOpenFiles(to)) {
                return -Errnos.ENOTEMPTY;
            }
            Files.move(files.getPath(from), files.getPath(to), REPLACE_EXISTING);
            return 0;
        });
    }

    @Override
    public int create(String path, int mode, FileInfo info) {
        return naming(path, () -> contents.create(path, mode, info));
    }

    private static @Nullable FileTime timeOf(TimeSpec time) {
        return time.getOptional().map(FileTime::from).orElse(null);
    }

    private int naming(String path, Calls.Operation operation) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (name.indexOf(UNDECODED) >= 0) {
            return -Errnos.EILSEQ;
        }
        return name.getBytes(UTF_8).length > NAME_MAX ? -Errnos.ENAMETOOLONG : calls.changing(operation);
    }

    /** Such a file may be gone from storage. Were its folder removed, libfuse would hand jfuse a null path for it. */
    private boolean holdsOpenFiles(String path) {
        Path folder = files.getPath(path);
        List<Path> open = files.openFiles();
        return open.stream().anyMatch(file -> file.startsWith(folder) && !file.equals(folder));
    }
}
