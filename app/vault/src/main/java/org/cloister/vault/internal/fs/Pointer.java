package org.cloister.vault.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;

/**
 * What a deduplicated file is in storage: a link to contents in the reserved folder. The link has the file's own name and
 * times, and its target has the size.
 *
 * @param hash a keyed hash of the contents
 */
public record Pointer(Id hash, long size) {
    public static final String FOLDER = Reserved.FOLDER + "/contents";

    /** Every pointer's target is this long, so other links need not be read to be told apart. */
    static final int TARGET_BYTES = FOLDER.length() + 2 + 2 * (Id.BYTES + Long.BYTES);

    private static final Pattern TARGET = Pattern.compile(Pattern.quote(FOLDER) + "/([0-9a-f]{64})-(0[0-9a-f]{15})");

    /** The pointer that a link with this target is, if any. */
    static Optional<Pointer> parse(String target) {
        Matcher parts = TARGET.matcher(target);
        return parts.matches()
                ? Optional.of(new Pointer(Id.parse(parts.group(1)), HexFormat.fromHexDigitsToLong(parts.group(2))))
                : Optional.empty();
    }

    /** Whether a pointer of this version could lead to contents of that name. */
    public static boolean couldName(String contents) {
        return TARGET.matcher(FOLDER + "/" + contents).matches();
    }

    /** The pointer that an entry is, if any. The entry may come from either view. */
    public static Optional<Pointer> of(VaultFileSystem vault, Entry entry) throws IOException {
        if (entry.attributes().isDeduplicated()
                || (entry.kind() == Kind.LINK && entry.attributes().size() == TARGET_BYTES)) {
            return parse(
                    vault.whole().readLink(vault.whole().getPath(entry.path().toString())));
        }
        return Optional.empty();
    }

    public String target() {
        return FOLDER + "/" + hash + "-" + HexFormat.of().toHexDigits(size);
    }

    /** Opens the contents for reading, on behalf of the file with that path. */
    public FileChannel open(VaultFileSystem vault, Path file) throws IOException {
        try (Undo undo = new Undo()) {
            FileChannel contents = undo.add(FileChannel.open(vault.whole().getPath(target()), READ, NOFOLLOW_LINKS));
            if (contents.size() != size) {
                throw Fault.BAD_CONTENTS.at(file);
            }
            return undo.keep(contents);
        } catch (NoSuchFileException e) {
            throw Fault.syncing("its contents have not arrived").at(file);
        } catch (CloisterException e) {
            throw new CloisterException(e.reason(), e.getMessage().replace(target(), file.toString()), e);
        }
    }
}
