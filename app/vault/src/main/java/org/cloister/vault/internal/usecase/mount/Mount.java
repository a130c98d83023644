package org.cloister.vault.internal.usecase.mount;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.cloister.vault.internal.disk.VaultLocks;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.InUseException;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.mount.Activity;
import org.cloister.vault.internal.mount.ControlServer;
import org.cloister.vault.internal.mount.FuseGateway;
import org.cloister.vault.internal.mount.Gateway;
import org.cloister.vault.internal.mount.MountPoints;
import org.cloister.vault.internal.mount.NoGateway;
import org.cloister.vault.internal.mount.Notices;
import org.cloister.vault.internal.mount.Registry;
import org.cloister.vault.internal.mount.WebDavGateway;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.jspecify.annotations.Nullable;

/**
 * A mounted vault. Besides being told to, it locks when it has been idle, when it is unmounted from outside, and when
 * its member is removed. It is safe to use from many threads.
 */
public final class Mount implements Closeable, ControlServer.Controlled {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final int NAMED_FILES = 20;

    private interface Step {
        void run() throws IOException;
    }

    private final Path vault;
    private final VaultFiles files;
    private final Gateway gateway;
    private final Writability writability;
    private final Activity activity;
    private final Notices notices;
    private final Closeable parts;
    private final Duration patience;
    private final CountDownLatch locked = new CountDownLatch(1);
    private volatile @Nullable IOException failure;
    private volatile @Nullable ControlServer control;

    private Mount(
            Path vault,
            VaultFiles files,
            Gateway gateway,
            Writability writability,
            Activity activity,
            Notices notices,
            Closeable parts,
            Duration patience) {
        this.vault = vault;
        this.files = files;
        this.gateway = gateway;
        this.writability = writability;
        this.activity = activity;
        this.notices = notices;
        this.parts = parts;
        this.patience = patience;
    }

    /** Adds whatever it opens to the parts. They are the mount's to close, or the caller's if this fails. */
    static Mount start(
            Path vault,
            OpenVault open,
            MountOptions options,
            Registry registry,
            Consumer<String> user,
            Closer parts,
            Duration patience)
            throws IOException {
        VaultFileSystem files = (VaultFileSystem) open.fileSystem();
        parts.register(new VaultLocks(vault).use());
        Notices notices = new Notices(user);
        Optional<ControlServer> control = registry.register(vault, notices).map(parts::register);
        Writability writability = new Writability(open, files, options.readOnly(), notices);
        writability.update();
        notices.survey(files);
        Activity activity = new Activity(notices);
        files.observe(activity);
        Gateway gateway = switch (options.target()) {
            case MountOptions.Folder(Path folder) ->
                FuseGateway.start(
                        files, activity, MountPoints.real(folder), Registry.nameOf(vault), options.readOnly());
            case MountOptions.WebDav(int port) -> new WebDavGateway(files, port);
            case MountOptions.Nowhere _ -> new NoGateway(files);
        };
        Mount mount = new Mount(vault, open.files(), gateway, writability, activity, notices, parts, patience);
        activity.used();
        control.ifPresent(server -> {
            mount.control = server;
            server.serve(mount);
        });
        mount.everyTick("mount-keys", mount::checkKeys);
        mount.everyTick("mount-use", () -> mount.checkUse(options.idle()));
        return mount;
    }

    /** What opens the cleartext: the folder, or the URL with this mount's credentials, which is a secret. */
    public String address() {
        return gateway.address();
    }

    /** The same files from inside this process, until it is locked. Using them keeps it from being idle. */
    public VaultFiles files() {
        return files;
    }

    @Override
    public MountStatus status() {
        return new MountStatus(
                vault.toString(),
                gateway.place(),
                ProcessHandle.current().pid(),
                writability.obstacle(),
                gateway.openFiles(),
                notices.all());
    }

    /**
     * Unmounts and wipes the vault's keys, unless that has been done.
     *
     * @param force go ahead although programs are using it; what they have written stays, and their next call fails
     * @throws InUseException if programs are using it, unless forced
     */
    @Override
    public synchronized void lock(boolean force) throws IOException {
        if (locked.getCount() == 0) {
            return;
        }
        boolean stopped = gateway.stopIfUnused();
        List<String> open = stopped ? List.of() : gateway.openFiles();
        if (!stopped && !force) {
            throw new InUseException((open.isEmpty()
                            ? "A program is working in " + gateway.place() + ". Leave that folder"
                            : "Still open: " + summary(open) + ". Close what is open")
                    + ", or lock with --force.");
        } else if (!open.isEmpty()) {
            notices.tell("Locked while still open: " + summary(open) + ".");
        }
        try {
            shutDown(stopped);
        } catch (IOException e) {
            failure = e;
            throw e;
        } finally {
            locked.countDown();
        }
    }

    /** Waits until it is locked. It throws if that was because its member was removed, or if locking failed. */
    public void await() throws IOException, InterruptedException {
        locked.await();
        IOException cause = failure;
        if (cause != null) {
            throw cause;
        }
    }

    /** Locks by force. Once this returns, whoever asked for the lock has their answer and the process may end. */
    @Override
    public void close() throws IOException {
        lock(true);
        Optional.ofNullable(control).ifPresent(ControlServer::join);
    }

    /** Each round has its own thread: one that waits for a team's folder must not keep the vault from being locked. */
    private void everyTick(String name, Step round) {
        Thread.ofPlatform().name(name).daemon().start(() -> {
            while (!Uninterruptibles.awaitUninterruptibly(locked, TICK)) {
                try {
                    round.run();
                } catch (IOException e) {
                    notices.tell(Failures.describe(e));
                } catch (RuntimeException | Error e) {
                    // Otherwise it would stay open past its idle time, or past its member's removal.
                    lockBecause(new IOException("The vault was locked, since it could no longer be watched: " + e, e));
                }
            }
        });
    }

    private void checkKeys() {
        writability.update().ifPresent(this::lockBecause);
    }

    private synchronized void checkUse(@Nullable Duration idle) throws IOException {
        if (locked.getCount() == 0) {
            return;
        } else if (gateway.isGone()) {
            lock(true);
        } else if (!gateway.openFiles().isEmpty()) {
            activity.used();
        } else if (idle != null && activity.isIdleFor(idle)) {
            notices.tell("Locking, as the vault has been idle.");
            lock(true);
        }
    }

    private synchronized void lockBecause(IOException cause) {
        if (locked.getCount() == 0) {
            return;
        }
        failure = cause;
        try {
            lock(true);
        } catch (IOException e) {
            notices.tell(Failures.describe(e));
        }
    }

    /** Closing waits for each call that is under way, and one on a network folder that hangs may never return. */
    private void shutDown(boolean isStopped) throws IOException {
        FutureTask<Boolean> closing = new FutureTask<>(() -> {
            try (parts) {
                if (!isStopped) {
                    gateway.stop();
                }
            }
            return true;
        });
        Thread.ofPlatform().name("mount-lock").daemon().start(closing);
        try {
            Uninterruptibles.getUninterruptibly(closing, patience);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause
                    ? cause
                    : new IOException("Locking failed: " + e.getCause(), e);
        } catch (TimeoutException e) {
            throw new IOException(
                    "The vault is unmounted, but its folder or a team's does not answer. Its keys are"
                            + " wiped when that does, or when process "
                            + ProcessHandle.current().pid() + " ends.",
                    e);
        }
    }

    private static String summary(List<String> files) {
        int more = files.size() - NAMED_FILES;
        return String.join(", ", more > 0 ? files.subList(0, NAMED_FILES) : files)
                + (more > 0 ? " and " + more + " more" : "");
    }
}
