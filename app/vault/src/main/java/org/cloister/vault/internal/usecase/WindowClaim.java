package org.cloister.vault.internal.usecase;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.cloister.vault.internal.profile.Profile;

/** The right to be a profile's one window. It ends with its process, which may ask for it once. */
public final class WindowClaim implements Closeable {
    private final FileChannel lock;
    private final Path knock;

    private WindowClaim(FileChannel lock, Path knock) {
        this.lock = lock;
        this.knock = knock;
    }

    /** Empty if another process has it, which is then asked to come forward. */
    public static Optional<WindowClaim> take(Path home) throws IOException {
        new Profile(home).create();
        Path knock = home.resolve("window.knock");
        FileChannel lock =
                FileChannel.open(home.resolve("window.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() != null) {
            return Optional.of(new WindowClaim(lock, knock));
        }
        lock.close();
        Files.write(knock, new byte[0]);
        return Optional.empty();
    }

    /** Whether another start has asked for the window since the last call. */
    public boolean wasAskedFor() throws IOException {
        return Files.deleteIfExists(knock);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
