package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.frontend.fuse.FileNameTranscoder;
import org.cryptomator.frontend.fuse.ReadWriteAdapter;
import org.cryptomator.jfuse.api.DirFiller;
import org.cryptomator.jfuse.api.Errno;
import org.cryptomator.jfuse.api.FileInfo;
import org.cryptomator.jfuse.api.FileModes;
import org.cryptomator.jfuse.api.FuseConfig;
import org.cryptomator.jfuse.api.FuseConnInfo;
import org.cryptomator.jfuse.api.FuseOperations;
import org.cryptomator.jfuse.api.FuseOperationsDecorator;
import org.cryptomator.jfuse.api.Stat;
import org.cryptomator.jfuse.api.TimeSpec;
import org.jspecify.annotations.Nullable;

/** Cryptomator's FUSE adapter over a vault, corrected where it departs from POSIX. Each comment says how it does. */
final class VaultOperations implements FuseOperationsDecorator {
    private static final int NAME_MAX = 255;
    private static final int W_OK = 2;
    private static final int RENAME_NOREPLACE = 1;
    /** What jfuse makes of bytes that are not UTF-8, so that different names would become one. */
    private static final char UNDECODED = '\uFFFD';

    private final VaultFileSystem files;
    private final FuseOperations adapter;
    private final Calls calls;

    VaultOperations(VaultFileSystem files, Activity activity, Errno errno) {
        this.files = files;
        this.adapter =
                ReadWriteAdapter.create(errno, files.getPath("/"), NAME_MAX, FileNameTranscoder.transcoder(), false);
        this.calls = new Calls(files, activity);
    }

    @Override
    public FuseOperations delegate() {
        return adapter;
    }

    /** The adapter's chown does nothing and succeeds, which lets {@code cp -a} and {@code rsync -a} go on. */
    @Override
    public Set<Operation> supportedOperations() {
        Set<Operation> operations = EnumSet.of(Operation.CHOWN, Operation.FLUSH, Operation.FSYNCDIR);
        operations.addAll(adapter.supportedOperations());
        return operations;
    }

    /** Without cached attributes, this capability would fetch them before every read. */
    @Override
    public void init(FuseConnInfo connection, @Nullable FuseConfig config) {
        connection.setWant(connection.want() & ~FuseConnInfo.FUSE_CAP_AUTO_INVAL_DATA);
    }

    /** It gives the time of creation as that of the last change. The root must always answer, or it counts as dead. */
    @Override
    public int getattr(String path, Stat stat, @Nullable FileInfo info) {
        int result = calls.reading(() -> {
            int found = adapter.getattr(path, stat, info);
            stat.cTime().set(stat.mTime().get());
            Blocks.setFromSize(stat);
            if (Stat.S_ISLNK.test(stat.getMode())) {
                stat.setModeBits(0777);
            }
            return found;
        });
        if (result < 0 && path.equals("/")) {
            stat.setMode(Stat.S_IFDIR | 0500);
            stat.setNLink((short) 1);
            return 0;
        }
        return result;
    }

    @Override
    public int access(String path, int mask) {
        return (mask & W_OK) != 0 && files.isReadOnly() ? -Errnos.EROFS : adapter.access(path, mask);
    }

    @Override
    public int readdir(String path, DirFiller filler, long offset, FileInfo info, int flags) {
        return calls.reading(() -> adapter.readdir(path, filler, offset, info, flags));
    }

    /** It passes targets through {@link Path}, which drops a trailing or doubled slash. */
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

    /** It ignores the mode. The owner keeps every right, since the folder's id is stored inside it. */
    @Override
    public int mkdir(String path, int mode) {
        return naming(path, () -> {
            Files.createDirectory(
                    files.getPath(path), PosixFilePermissions.asFileAttribute(FileModes.toPermissions(mode | 0700)));
            return 0;
        });
    }

    /** It deletes any {@code .DS_Store} and {@code ._*} files, even from a folder that then proves not to be empty. */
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
        return calls.changing(() -> adapter.unlink(path));
    }

    /** It ignores the flags, and so would answer an exchange of two files by destroying one. */
    @Override
    public int rename(String from, String to, int flags) {
        return naming(to, () -> {
            if (flags == RENAME_NOREPLACE) {
                Files.move(files.getPath(from), files.getPath(to));
                return 0;
            } else if (flags != 0) {
                return -Errnos.EINVAL;
            }
            return holdsOpenFiles(to) ? -Errnos.ENOTEMPTY : adapter.rename(from, to, flags);
        });
    }

    @Override
    public int chmod(String path, int mode, @Nullable FileInfo info) {
        return calls.changing(() -> adapter.chmod(path, mode, info));
    }

    @Override
    public int utimens(String path, TimeSpec accessed, TimeSpec modified, @Nullable FileInfo info) {
        return calls.changing(() -> adapter.utimens(path, accessed, modified, info));
    }

    /** It takes every creation as exclusive, and as not appending. */
    @Override
    public int create(String path, int mode, FileInfo info) {
        Set<StandardOpenOption> options = info.getOpenFlags();
        int result = naming(path, () -> adapter.create(path, mode, info));
        if (result == -Errnos.EEXIST && !options.contains(CREATE_NEW)) {
            return open(path, info);
        } else if (result == 0 && new OpenFlags(info).getOpenFlags().contains(APPEND)) {
            long created = info.getFh();
            if (open(path, info) == 0) {
                long appending = info.getFh();
                info.setFh(created);
                release(path, info);
                info.setFh(appending);
            }
        }
        return result;
    }

    @Override
    public int open(String path, FileInfo info) {
        Calls.Operation open = () -> adapter.open(path, new OpenFlags(info));
        return info.getOpenFlags().contains(WRITE) ? calls.changing(open) : calls.reading(open);
    }

    @Override
    public int read(String path, ByteBuffer buffer, long count, long offset, FileInfo info) {
        return calls.reading(() -> adapter.read(path, buffer, count, offset, info));
    }

    @Override
    public int write(String path, ByteBuffer buffer, long count, long offset, FileInfo info) {
        return calls.changing(() -> adapter.write(path, buffer, count, offset, info));
    }

    /** It lengthens a file by 4 KiB at a time, until the disk is full. The vault first sees whether the zeros fit. */
    @Override
    public int truncate(String path, long size, @Nullable FileInfo info) {
        return calls.changing(() -> {
            if (size > Files.size(files.getPath(path))) {
                try (FileChannel file = FileChannel.open(files.getPath(path), WRITE)) {
                    if (size > file.size()) {
                        file.write(ByteBuffer.allocate(1), size - 1);
                    }
                }
            }
            return adapter.truncate(path, size, info);
        });
    }

    /** It leaves the last write to {@code release}, which comes after {@code close} has returned and reports nothing. */
    @Override
    public int flush(String path, FileInfo info) {
        return calls.changing(() -> {
            files.settle(files.getPath(path));
            return 0;
        });
    }

    @Override
    public int fsync(String path, int dataOnly, FileInfo info) {
        return calls.changing(() -> adapter.fsync(path, dataOnly, info));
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
