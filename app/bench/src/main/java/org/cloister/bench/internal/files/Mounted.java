package org.cloister.bench.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.cloister.bench.internal.Processes;
import org.cloister.vault.internal.disk.Disk;

/** A process that serves a FUSE mount in the foreground. Closing takes the mount away and ends it, even if interrupted. */
final class Mounted implements Closeable {
    private static final Duration GLANCE = Duration.ofMillis(20);
    private static final Duration TO_START = Duration.ofMinutes(2);
    private static final Duration TO_END = Duration.ofSeconds(5);

    private final Path folder;
    private final Path said;
    private final Process process;

    Mounted(ProcessBuilder server, Path folder, Path said) throws IOException {
        this.folder = folder;
        this.said = said;
        this.process = server.redirectOutput(Redirect.DISCARD)
                .redirectError(said.toFile())
                .start();
    }

    /** Gives the process its password, and waits until it has mounted. */
    void unlock(String passwordLine) throws IOException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(passwordLine.getBytes(UTF_8));
        }
        Instant deadline = Instant.now().plus(TO_START);
        try {
            while (device(folder).equals(device(Disk.parentOf(folder)))) {
                if (process.waitFor(GLANCE) || Instant.now().isAfter(deadline)) {
                    throw new IOException(
                            "A measured process did not mount. " + new String(Files.readAllBytes(said), UTF_8).strip());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    double peakBytes() throws IOException {
        return Processes.peakBytes(process.pid())
                .orElseThrow(() -> new IOException("A mount's process ended while it was being measured."));
    }

    /** The process ends first, so that one that was still starting cannot mount afterwards. */
    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, TO_END.toSeconds(), TimeUnit.SECONDS)
                .join()
                .destroyForcibly()
                .onExit()
                .join();
        Lab.program("fusermount3", "-uz", "--", folder)
                .redirectError(Redirect.DISCARD)
                .start()
                .onExit()
                .join();
    }

    private static Object device(Path path) throws IOException {
        return Files.getAttribute(path, "unix:dev");
    }
}
