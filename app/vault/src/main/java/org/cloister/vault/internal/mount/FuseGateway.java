package org.cloister.vault.internal.mount;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.jfuse.api.Fuse;
import org.cryptomator.jfuse.api.FuseBuilder;

/** A vault on a folder, through FUSE. */
public final class FuseGateway implements Gateway {
    private static final int UNMOUNT_ATTEMPTS = 4;
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final VaultFileSystem files;
    private final Fuse fuse;
    private final MountTable.Row row;

    private FuseGateway(VaultFileSystem files, Fuse fuse, MountTable.Row row) {
        this.files = files;
        this.fuse = fuse;
        this.row = row;
    }

    /** Mounts on a real path, which it creates if need be. The activity must be observing the file system. */
    public static FuseGateway start(
            VaultFileSystem files, Activity activity, Path folder, String name, boolean readOnly) throws IOException {
        Files.createDirectories(folder);
        FuseBuilder builder = Fuse.builder();
        builder.setLibraryPath(FuseLibrary.find().orElseThrow().toString());
        Fuse fuse = builder.build(new VaultOperations(files, activity, builder.errno()));
        UnixSystem user = new UnixSystem();
        String[] flags = {
            "-oauto_unmount",
            "-osubtype=" + MountTable.SUBTYPE,
            "-ofsname=" + name,
            "-ouid=" + user.getUid(),
            "-ogid=" + user.getGid(),
            // With a cached size, a file that a script or a sync client has just replaced would be read cut short.
            "-oattr_timeout=0",
            readOnly ? "-oro" : "-orw"
        };
        try {
            Uninterruptibles.getUninterruptibly(apart(() -> {
                fuse.mount("cloister", folder, flags);
                return fuse;
            }));
        } catch (ExecutionException e) {
            throw new CloisterException(
                    CloisterException.Reason.UNSUPPORTED,
                    "FUSE refused to mount on " + folder + ". Choose a folder of your own, or use --webdav PORT.",
                    e);
        }
        return new FuseGateway(files, fuse, new MountTable.Row(name, folder));
    }

    @Override
    public String place() {
        return row.folder().toString();
    }

    @Override
    public String address() {
        return place();
    }

    @Override
    public List<String> openFiles() {
        return files.openFiles().stream().map(Path::toString).toList();
    }

    /** One that was unmounted lazily lives on for as long as its files are open. */
    @Override
    public boolean isGone() throws IOException {
        return !isMounted() && openFiles().isEmpty();
    }

    @Override
    public boolean stopIfUnused() throws IOException {
        for (int attempt = 0; attempt < UNMOUNT_ATTEMPTS; attempt++) {
            if (isMounted()
                    ? FuseLibrary.unmount(row.folder(), false)
                    : openFiles().isEmpty()) {
                finish(close());
                return true;
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
        return false;
    }

    /** libfuse notices that it should end only when a request comes, so this sends some through a folder held open. */
    @Override
    public void stop() throws IOException {
        if (!isMounted()) {
            finish(close());
            return;
        }
        try (DirectoryStream<Path> root = Files.newDirectoryStream(row.folder())) {
            Future<?> closing = close();
            while (!closing.isDone() && answers((SecureDirectoryStream<Path>) root)) {
                Uninterruptibles.sleepUninterruptibly(PAUSE);
            }
            finish(closing);
        }
    }

    private boolean isMounted() throws IOException {
        return MountTable.rows().contains(row);
    }

    private Future<?> close() {
        return apart(() -> {
            fuse.close();
            return fuse;
        });
    }

    private void finish(Future<?> closing) throws IOException {
        try {
            Uninterruptibles.getUninterruptibly(closing);
        } catch (ExecutionException e) {
            throw new IOException("The vault is locked, but a program still holds on to " + place() + ".", e);
        }
    }

    private static boolean answers(SecureDirectoryStream<Path> root) {
        try {
            root.getFileAttributeView(BasicFileAttributeView.class).readAttributes();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** On a thread that nothing interrupts: jfuse would take that as leave to free what libfuse is still using. */
    private static Future<?> apart(Callable<?> work) {
        FutureTask<?> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
