package org.cloister.bench.internal.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Tasks;

/** A server's process, from when it listens on a port of loopback until it is closed. */
final class Daemon implements Closeable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration GLANCE = Duration.ofMillis(20);

    private final InetSocketAddress address;
    private final Path log;
    private final Process process;

    /** Starts the process, gives it its input, and waits until it takes connections at the address. */
    Daemon(ProcessBuilder command, String input, InetSocketAddress address, Path log) throws IOException {
        this.address = address;
        this.log = log;
        this.process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            Processes.feed(process, input);
            awaitListening();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** An address that is free now. nginx cannot choose its own. */
    static InetSocketAddress freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.ofLiteral(Site.HOST))) {
            return new InetSocketAddress(socket.getInetAddress(), socket.getLocalPort());
        }
    }

    /** The path needs no escaping. */
    URI uri(String path) {
        return URI.create("https://" + Site.HOST + ":" + address.getPort() + path);
    }

    OptionalLong residentBytes() {
        return Processes.residentBytes(process.pid());
    }

    /** Asks it to stop, and waits until it has. */
    @Override
    public void close() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        process.destroyForcibly().onExit().join();
    }

    private void awaitListening() throws IOException {
        long start = System.nanoTime();
        while (process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos()) {
            try (Socket socket = new Socket()) {
                socket.connect(address);
                return;
            } catch (ConnectException notYet) {
                Tasks.sleep(GLANCE);
            }
        }
        throw new IOException("A server did not start. " + new String(Files.readAllBytes(log), UTF_8).strip());
    }
}
