package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.InUseException;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.mount.Control.Reply;
import org.cloister.vault.internal.mount.Control.Request;
import org.cloister.vault.internal.profile.Profile;

/**
 * A profile's running mounts: one socket for each, in a folder that only its user can enter. The socket is the whole
 * record, so nothing in it can go out of date, and one that does not answer belongs to a dead process.
 */
public final class Registry {
    private static final String SUFFIX = ".sock";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Profile profile;
    private final Path folder;

    public Registry(Profile profile) {
        this.profile = profile;
        this.folder = profile.home().toAbsolutePath().resolve("mounts");
    }

    /** The name of a vault's mount, given its real path. It shows in the system's list of mounts. */
    public static String nameOf(Path vault) {
        return Id.hash(vault.toString().getBytes(UTF_8)).toString().substring(0, 16);
    }

    public void requireAbsent(Path vault) throws IOException {
        Optional<Reply> running = ask(socketOf(nameOf(vault)), Request.STATUS);
        if (running.isPresent()) {
            throw CloisterException.invalidInput(vault + " is mounted at "
                    + running.get().status().place() + " already. Use it there, or run `cloister lock` first.");
        }
    }

    /** Empty, with a notice, if the profile cannot be written: that must not keep anyone from their files. */
    public Optional<ControlServer> register(Path vault, Notices notices) throws CloisterException {
        Path socket = socketOf(nameOf(vault));
        try {
            profile.create();
            Files.createDirectories(folder);
            OwnerOnly.restrictFolder(folder);
            return Optional.of(FolderLock.during(folder, () -> {
                requireAbsent(vault);
                Files.deleteIfExists(socket);
                return new ControlServer(socket);
            }));
        } catch (CloisterException e) {
            throw e;
        } catch (IOException e) {
            notices.tell("The profile cannot note this mount, so `cloister lock` will not find it. To lock it, end"
                    + " process " + ProcessHandle.current().pid() + ". " + Failures.describe(e));
            return Optional.empty();
        }
    }

    public List<MountStatus> list() throws IOException {
        List<MountStatus> mounts = new ArrayList<>();
        for (Path socket : Files.isDirectory(folder) ? Disk.children(folder) : List.<Path>of()) {
            if (Disk.nameOf(socket).endsWith(SUFFIX)) {
                ask(socket, Request.STATUS).ifPresent(reply -> mounts.add(reply.status()));
            }
        }
        return mounts;
    }

    /** Empty if no mount of that name is running. */
    public Optional<MountStatus> lock(String name, boolean force) throws IOException {
        Optional<Reply> reply = ask(socketOf(name), force ? Request.FORCE_LOCK : Request.LOCK);
        String failure = reply.map(Reply::failure).orElse(null);
        if (failure != null) {
            throw reply.get().inUse() ? new InUseException(failure) : new IOException(failure);
        }
        return reply.map(Reply::status);
    }

    private Path socketOf(String name) {
        return folder.resolve(name + SUFFIX);
    }

    private static Optional<Reply> ask(Path socket, Request request) throws IOException {
        if (!Files.exists(socket, NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        try (SocketChannel channel = Control.reach(socket, SocketChannel::open)) {
            CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .execute(() -> hangUp(channel));
            Control.send(channel, request);
            return Optional.ofNullable(Control.receive(channel, Reply.class));
        } catch (SocketException e) {
            if (e instanceof ConnectException || !Files.exists(socket, NOFOLLOW_LINKS)) {
                return Optional.empty();
            }
            throw e;
        } catch (AsynchronousCloseException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            throw new IOException("A mount does not answer: its process is stopped, or waits for its disk.", e);
        }
    }

    private static void hangUp(SocketChannel channel) {
        try {
            channel.close();
        } catch (IOException ignored) {
            // It is closed all the same.
        }
    }
}
