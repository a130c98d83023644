package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.profile.Profile;

/** Where a profile's window was when it last closed. */
public record WindowPlacement(int x, int y, int width, int height, boolean maximized) {
    private static final String FILE = "window.rec";
    private static final int BOUNDS_BYTES = 4 * Integer.BYTES;

    /** Empty also if it cannot be read: nothing depends on it. */
    public static Optional<WindowPlacement> of(Path home) {
        try {
            Optional<byte[]> record = DurableFiles.readIfPresent(home.resolve(FILE));
            if (record.isEmpty()) {
                return Optional.empty();
            }
            Fields fields = Fields.of(Kind.WINDOW, record.get());
            ByteBuffer bounds = ByteBuffer.wrap(fields.bytes(1, BOUNDS_BYTES));
            return Optional.of(fields.end(new WindowPlacement(
                    bounds.getInt(), bounds.getInt(), bounds.getInt(), bounds.getInt(), fields.flag(2))));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    public void save(Path home) throws IOException {
        byte[] bounds = ByteBuffer.allocate(BOUNDS_BYTES)
                .putInt(x)
                .putInt(y)
                .putInt(width)
                .putInt(height)
                .array();
        new Profile(home).create();
        DurableFiles.write(
                home.resolve(FILE),
                new Draft(Kind.WINDOW).bytes(1, bounds).flag(2, maximized).unsigned());
    }
}
