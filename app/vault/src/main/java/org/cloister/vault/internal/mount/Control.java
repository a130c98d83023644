package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.disk.RuntimeFolder;
import org.cloister.vault.internal.disk.Temporary;
import org.cloister.vault.internal.model.MountStatus;
import org.jspecify.annotations.Nullable;

/** A mount's control channel: on a Unix socket, one JSON value each way. */
final class Control {
    /** Of macOS's 104, less what Java keeps for itself. */
    private static final int MAX_ADDRESS_BYTES = 100;

    /** A status lists every open file. */
    private static final int MAX_MESSAGE_BYTES = 16 << 20;

    private static final Gson JSON = new Gson();

    enum Request {
        STATUS,
        LOCK,
        FORCE_LOCK
    }

    /** The status from before the request was carried out, and why that failed, if it did. */
    record Reply(MountStatus status, @Nullable String failure, boolean inUse) {
        Reply {
            requireNonNull(status);
        }
    }

    /** Binds or connects. */
    interface Use<T> {
        T at(UnixDomainSocketAddress address) throws IOException;
    }

    private Control() {}

    /** Goes through a passing link if the socket's own path is too long for an address. */
    static <T> T reach(Path socket, Use<T> use) throws IOException {
        if (socket.toString().getBytes(UTF_8).length <= MAX_ADDRESS_BYTES) {
            return use.at(UnixDomainSocketAddress.of(socket));
        }
        try (Temporary link = new Temporary(RuntimeFolder.get())) {
            Files.createSymbolicLink(link.path(), Disk.parentOf(socket));
            return use.at(UnixDomainSocketAddress.of(link.path().resolve(Disk.nameOf(socket))));
        }
    }

    static void send(SocketChannel channel, Object message) throws IOException {
        Channels.newOutputStream(channel).write(JSON.toJson(message).getBytes(UTF_8));
        channel.shutdownOutput();
    }

    /** Null if the other side went away without a word. */
    static <T> @Nullable T receive(ReadableByteChannel channel, Class<T> type) throws IOException {
        byte[] message = Channels.newInputStream(channel).readNBytes(MAX_MESSAGE_BYTES);
        try {
            return JSON.fromJson(new String(message, UTF_8), type);
        } catch (RuntimeException e) {
            // Gson has no type of its own for a record whose constructor refuses what it is given.
            throw new IOException("A mount's answer was not understood. End its process with a signal.", e);
        }
    }
}
