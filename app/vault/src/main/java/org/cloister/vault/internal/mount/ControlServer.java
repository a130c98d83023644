package org.cloister.vault.internal.mount;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.InUseException;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.mount.Control.Reply;
import org.cloister.vault.internal.mount.Control.Request;
import org.jspecify.annotations.Nullable;

/** A mount's end of its control channel. It answers one request at a time. */
public final class ControlServer implements Closeable {
    /** What another process may ask of a mount. */
    public interface Controlled {
        MountStatus status();

        void lock(boolean force) throws IOException;
    }

    private static final Duration LAST_ANSWER = Duration.ofSeconds(5);

    private final Path socket;
    private final ServerSocketChannel server;
    private volatile @Nullable Thread thread;

    ControlServer(Path socket) throws IOException {
        this.socket = socket;
        this.server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            Control.reach(socket, server::bind);
        } catch (IOException e) {
            server.close();
            throw e;
        }
    }

    public void serve(Controlled mount) {
        Thread serving = Thread.ofPlatform().name("mount-control").daemon().unstarted(() -> {
            while (server.isOpen()) {
                try (SocketChannel client = server.accept()) {
                    Request request = Control.receive(client, Request.class);
                    if (request != null) {
                        Control.send(client, answer(mount, request));
                    }
                } catch (IOException | RuntimeException ignored) {
                    // The client has gone or gets no answer, or this was closed. The next one must still be able to
                    // lock.
                }
            }
        });
        thread = serving;
        serving.start();
    }

    /** After closing, waits until the request that caused it has been answered. */
    public void join() {
        Thread serving = thread;
        if (serving != null) {
            Uninterruptibles.joinUninterruptibly(serving, LAST_ANSWER);
        }
    }

    @Override
    public void close() throws IOException {
        try (server) {
            Files.deleteIfExists(socket);
        }
    }

    private static Reply answer(Controlled mount, Request request) {
        MountStatus before = mount.status();
        try {
            if (request != Request.STATUS) {
                mount.lock(request == Request.FORCE_LOCK);
            }
            return new Reply(before, null, false);
        } catch (IOException e) {
            return new Reply(before, Failures.describe(e), e instanceof InUseException);
        }
    }
}
