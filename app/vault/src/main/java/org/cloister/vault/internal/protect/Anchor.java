package org.cloister.vault.internal.protect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.vault.internal.disk.Disk;

/**
 * What a profile keeps of one ledger, out of storage's reach: the highest count that it has seen of each writer. Each is
 * the name of an empty file, made before the lower one is deleted, so it needs no lock, and no crash tears or lowers it.
 */
final class Anchor {
    private static final Pattern MARK = Pattern.compile("seen-([0-9a-f]{16})-([0-9]{1,18})");
    private static final Pattern DRAWN = Pattern.compile("drawn-([0-9]{1,18})");
    private static final Pattern WRITER = Pattern.compile("writer-([0-9a-f]{16})");

    /**
     * One reading.
     *
     * @param self this profile as a writer, or {@link Clock#NOBODY} if it has never written
     */
    record Marks(long self, Clock seen) {}

    private final Path folder;

    Anchor(Path folder) {
        this.folder = folder;
    }

    Marks read() throws IOException {
        long self = Clock.NOBODY;
        Map<Long, Long> counts = new HashMap<>();
        for (Path file : Files.isDirectory(folder) ? Disk.children(folder) : List.<Path>of()) {
            Matcher mark = MARK.matcher(Disk.nameOf(file));
            Matcher writer = WRITER.matcher(Disk.nameOf(file));
            if (mark.matches()) {
                counts.merge(HexFormat.fromHexDigitsToLong(mark.group(1)), Long.parseLong(mark.group(2)), Math::max);
            } else if (writer.matches()) {
                self = HexFormat.fromHexDigitsToLong(writer.group(1));
            }
        }
        return new Marks(self, new Clock(counts));
    }

    /** This profile as a writer, which it now becomes if it was none. The caller has the ledger's lock. */
    long self() throws IOException {
        long self = read().self();
        if (self == Clock.NOBODY) {
            self = new SecureRandom().nextLong() | 1;
            create(folder.resolve("writer-" + HexFormat.of().toHexDigits(self)));
            sync();
        }
        return self;
    }

    /**
     * The clock for this profile's next root. No count is given out twice: storage can keep a root whose writing it made
     * fail, and would later show it in place of another with the same count. The caller has the ledger's lock.
     */
    Clock draw(long self, Clock last) throws IOException {
        long highest = last.of(self);
        List<Path> earlier = new ArrayList<>();
        for (Path file : Disk.children(folder)) {
            Matcher drawn = DRAWN.matcher(Disk.nameOf(file));
            if (drawn.matches()) {
                highest = Math.max(highest, Long.parseLong(drawn.group(1)));
                earlier.add(file);
            }
        }
        create(folder.resolve("drawn-" + (highest + 1)));
        for (Path file : earlier) {
            Files.delete(file);
        }
        return last.join(new Clock(Map.of(self, highest + 1)));
    }

    /** Notes the clock of a root that is durable. The note itself is not, until {@link #sync}. */
    void raise(Clock clock) throws IOException {
        Clock before = read().seen();
        for (long writer : clock.counts().keySet()) {
            if (clock.of(writer) > before.of(writer)) {
                create(markOf(writer, clock.of(writer)));
                Files.deleteIfExists(markOf(writer, before.of(writer)));
            }
        }
    }

    void sync() throws IOException {
        DurableFiles.syncFolder(folder);
    }

    /** The file that was made when this count was first seen. */
    Path markOf(long writer, long count) {
        return folder.resolve("seen-" + HexFormat.of().toHexDigits(writer) + "-" + count);
    }

    /** The TCTI of the TPM that this profile was told to use. */
    Optional<String> tpm() throws IOException {
        Optional<byte[]> record =
                Files.isDirectory(folder) ? DurableFiles.readIfPresent(folder.resolve("tpm.rec")) : Optional.empty();
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.ANCHOR_TPM, record.get());
        return Optional.of(fields.end(fields.text(1)));
    }

    void nameTpm(String tcti) throws IOException {
        DurableFiles.write(
                folder.resolve("tpm.rec"),
                new Draft(Kind.ANCHOR_TPM).text(1, tcti).unsigned());
    }

    private void create(Path file) throws IOException {
        DurableFiles.createFolders(folder);
        Files.write(file, new byte[0]);
    }
}
