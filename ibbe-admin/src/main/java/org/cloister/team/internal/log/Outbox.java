package org.cloister.team.internal.log;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.PackDraft;

/**
 * The profile's copy of a change on its way to the team's folder. It is one file that is written over, so that making it
 * safe takes one sync. A torn one counts as empty: nothing is published before it is whole.
 */
public record Outbox(Path file) {
    /** Room for the next small change, which then needs no new blocks. */
    private static final int KEPT_BYTES = 64 << 10;

    public void put(PackDraft change) throws IOException {
        byte[] bytes = change.bytes();
        if (Files.exists(file)) {
            try (FileChannel channel = FileChannel.open(file, WRITE)) {
                DurableFiles.writeAll(channel, bytes);
                channel.force(false);
            }
        } else {
            DurableFiles.write(file, bytes);
        }
    }

    /** The records of the change that it holds, if any. */
    public Map<Id, byte[]> records() throws IOException {
        try {
            return Pack.open(file).records();
        } catch (CloisterException e) {
            if (e.reason() == CloisterException.Reason.UNSUPPORTED) {
                throw e;
            }
            return Map.of();
        }
    }

    /** Not synced: if a power cut undoes this, the change is published again, which changes nothing. */
    public void empty() throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(Math.min(channel.size(), KEPT_BYTES));
            DurableFiles.writeAll(channel, new byte[Preamble.BYTES]);
        }
    }
}
