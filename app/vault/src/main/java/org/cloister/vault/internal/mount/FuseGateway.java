package org.cloister.vault.internal.mount;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.time.Duration;
import java.util.ArrayList;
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
    /** For how long the kernel may answer with a name or attributes that it was given. */
    private static final int CACHE_SECONDS = 1;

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
        Path library = FuseLibrary.find().orElseThrow();
        LibFuse libfuse = new LibFuse(library);
        builder.setLibraryPath(library.toString());
        Fuse fuse =
                builder.build(new VaultOperations(files, activity, new KernelSizes(libfuse::caller), builder.errno()));
        String[] flags = flags(name, readOnly, libfuse.version());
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

    private static String[] flags(String name, boolean readOnly, int version) {
        UnixSystem user = new UnixSystem();
        List<String> flags = new ArrayList<>(List.of(
                "-oauto_unmount",
                "-osubtype=" + MountTable.SUBTYPE,
                "-ofsname=" + name,
                "-ouid=" + user.getUid(),
                "-ogid=" + user.getGid(),
                "-oentry_timeout=" + CACHE_SECONDS,
                "-oattr_timeout=" + CACHE_SECONDS,
                readOnly ? "-oro" : "-orw"));
        if (version >= 311) {
            // Saves a request when a file that was only read is closed.
            flags.add("-ono_rofd_flush");
        }
        return flags.toArray(String[]::new);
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

    /** Opening is a request that the kernel never answers from its cache. */
    private static boolean answers(SecureDirectoryStream<Path> root) {
        try {
            root.newDirectoryStream(Path.of(".")).close();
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
