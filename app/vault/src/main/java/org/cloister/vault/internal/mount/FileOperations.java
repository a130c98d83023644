package org.cloister.vault.internal.mount;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.OpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.jfuse.api.Errno;
import org.cryptomator.jfuse.api.FileInfo;
import org.cryptomator.jfuse.api.FileModes;
import org.cryptomator.jfuse.api.FuseOperations;
import org.jspecify.annotations.Nullable;

/** The FUSE operations on files' contents. No write is held back: when one returns, storage has it. */
final class FileOperations implements FuseOperations {
    /** @param appends at the true end, whatever offset the kernel gives: another process may have moved it */
    private record Handle(FileChannel channel, boolean writes, boolean appends) {}

    private final VaultFileSystem files;
    private final Calls calls;
    private final KernelSizes sizes;
    private final Errno errno;
    private final Handles<Handle> handles = new Handles<>();

    FileOperations(VaultFileSystem files, Calls calls, KernelSizes sizes, Errno errno) {
        this.files = files;
        this.calls = calls;
        this.sizes = sizes;
        this.errno = errno;
    }

    @Override
    public Errno errno() {
        return errno;
    }

    @Override
    public Set<Operation> supportedOperations() {
        return EnumSet.of(
                Operation.CREATE,
                Operation.OPEN,
                Operation.READ,
                Operation.WRITE,
                Operation.TRUNCATE,
                Operation.FLUSH,
                Operation.FSYNC,
                Operation.RELEASE,
                Operation.DESTROY);
    }

    @Override
    public int create(String path, int mode, FileInfo info) {
        return calls.changing(() -> {
            Set<OpenOption> options = optionsOf(info);
            options.addAll(Set.of(CREATE_NEW, WRITE));
            try {
                return keep(
                        channel(path, options, PosixFilePermissions.asFileAttribute(FileModes.toPermissions(mode))),
                        info);
            } catch (FileAlreadyExistsException e) {
                return info.getOpenFlags().contains(CREATE_NEW)
                        ? -Errnos.EEXIST
                        : keep(channel(path, optionsOf(info)), info);
            }
        });
    }

    @Override
    public int open(String path, FileInfo info) {
        Set<OpenOption> options = optionsOf(info);
        Calls.Operation open = () -> {
            FileChannel channel = channel(path, options);
            if (!options.contains(TRUNCATE_EXISTING) && sizes.mustLookAgain(path, channel.size())) {
                channel.close();
                return -Errnos.ESTALE;
            }
            return keep(channel, info);
        };
        return options.contains(WRITE) ? calls.changing(open) : calls.reading(open);
    }

    /** The kernel keeps one set of pages for a name, so those of a replaced file would reach the new one's readers. */
    @Override
    public int read(String path, ByteBuffer buffer, long count, long offset, FileInfo info) {
        return calls.reading(() -> {
            FileChannel channel = handles.get(info).channel();
            return files.isSuperseded(channel) ? -Errnos.ESTALE : Math.max(0, channel.read(buffer, offset));
        });
    }

    /** The kernel sends one write to a file at a time. */
    @Override
    public int write(String path, ByteBuffer buffer, long count, long offset, FileInfo info) {
        return calls.changing(() -> {
            Handle file = handles.get(info);
            return file.channel().write(buffer, file.appends() ? file.channel().size() : offset);
        });
    }

    @Override
    public int truncate(String path, long size, @Nullable FileInfo info) {
        return calls.changing(() -> {
            if (info != null) {
                return resize(handles.get(info).channel(), size);
            }
            try (FileChannel channel = channel(path, Set.of(WRITE, NOFOLLOW_LINKS))) {
                return resize(channel, size);
            }
        });
    }

    /** Does the last write here, since {@code release} comes after {@code close} has returned, and reports nothing. */
    @Override
    public int flush(String path, FileInfo info) {
        return calls.changing(() -> {
            Handle file = handles.get(info);
            if (file.writes()) {
                files.settle(file.channel());
                sizes.told(path, file.channel().size());
            }
            return 0;
        });
    }

    @Override
    public int fsync(String path, int dataOnly, FileInfo info) {
        return calls.changing(() -> {
            handles.get(info).channel().force(true);
            return 0;
        });
    }

    @Override
    public int release(String path, FileInfo info) {
        return calls.reading(() -> close(handles.remove(info)));
    }

    @Override
    public void destroy() {
        handles.all().forEach(file -> calls.reading(() -> close(file)));
    }

    private FileChannel channel(String path, Set<OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        return FileChannel.open(files.getPath(path), options, attributes);
    }

    /** A handle that also reads can be mapped, and the kernel then writes pages back through it, wherever they lie. */
    private int keep(FileChannel channel, FileInfo info) {
        Set<? extends OpenOption> flags = info.getOpenFlags();
        handles.add(info, new Handle(channel, flags.contains(WRITE), flags.contains(APPEND) && !flags.contains(READ)));
        return 0;
    }

    private static Set<OpenOption> optionsOf(FileInfo info) {
        Set<OpenOption> options = new HashSet<>(info.getOpenFlags());
        options.removeAll(Set.of(CREATE, CREATE_NEW, APPEND));
        options.add(NOFOLLOW_LINKS);
        return options;
    }

    private static int resize(FileChannel channel, long size) throws IOException {
        if (size > channel.size()) {
            channel.write(ByteBuffer.allocate(1), size - 1);
        } else {
            channel.truncate(size);
        }
        return 0;
    }

    private static int close(Handle file) throws IOException {
        file.channel().close();
        return 0;
    }
}
