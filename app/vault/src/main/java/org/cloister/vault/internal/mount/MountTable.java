package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kernel's list of Cloister's FUSE mounts, living and dead. It is empty on other systems than Linux. */
public final class MountTable {
    static final String SUBTYPE = "cloister";

    private static final Path TABLE = Path.of("/proc/self/mounts");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");

    /** A mount, named as in the {@link Registry}. */
    public record Row(String name, Path folder) {}

    private MountTable() {}

    /** The innermost mount that a real path is, or is inside. */
    public static Optional<Row> containing(Path path) throws IOException {
        return rows().reversed().stream()
                .filter(row -> path.startsWith(row.folder()))
                .findFirst();
    }

    /** Takes away those of these mounts whose process has died. */
    public static void clearDead(Predicate<Row> wanted) throws IOException {
        for (Row row : rows().reversed()) {
            if (wanted.test(row) && isDead(row) && !FuseLibrary.unmount(row.folder(), true) && rows().contains(row)) {
                throw new IOException(
                        "A dead mount on " + row.folder() + " could not be cleared. Try `umount -l` on it.");
            }
        }
    }

    static List<Row> rows() throws IOException {
        List<Row> rows = new ArrayList<>();
        if (Files.exists(TABLE)) {
            for (String line : new String(Files.readAllBytes(TABLE), UTF_8).split("\n", -1)) {
                String[] fields = line.split(" ", -1);
                if (fields.length > 2 && fields[2].equals("fuse." + SUBTYPE)) {
                    rows.add(new Row(fields[0], Path.of(unescape(fields[1]))));
                }
            }
        }
        return rows;
    }

    /** A living mount always answers for its root, and nothing of that is cached. Another user's refuses us. */
    private static boolean isDead(Row row) {
        try {
            Files.readAttributes(row.folder(), BasicFileAttributes.class);
            return false;
        } catch (IOException e) {
            return !(e instanceof AccessDeniedException);
        }
    }

    private static String unescape(String field) {
        return ESCAPE.matcher(field)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
    }
}
