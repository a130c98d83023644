package org.cloister.vault.internal.mount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.model.OperatingSystem;

/** The kernel's list of this user's Cloister mounts, living and dead. It is empty on other systems than Linux. */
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
        return OperatingSystem.current() == OperatingSystem.LINUX && Files.exists(TABLE)
                ? rowsIn(new String(Files.readAllBytes(TABLE), UTF_8), new UnixSystem().getUid())
                : List.of();
    }

    /** Another user can give a mount any type, name and folder, but not this user's id. */
    static List<Row> rowsIn(String table, long user) {
        return Stream.of(table.split("\n", -1))
                .map(line -> line.split(" ", -1))
                .filter(fields -> fields.length > 3 && fields[2].equals("fuse." + SUBTYPE))
                .filter(fields -> List.of(fields[3].split(",", -1)).contains("user_id=" + user))
                .flatMap(fields -> Disk.pathNamed(TABLE.getFileSystem(), unescape(fields[1])).stream()
                        .map(folder -> new Row(fields[0], folder)))
                .toList();
    }

    /** A living mount always lets its root be opened, and the kernel has to ask it for that. */
    private static boolean isDead(Row row) {
        try (DirectoryStream<Path> _ = Files.newDirectoryStream(row.folder())) {
            return false;
        } catch (IOException e) {
            return !(e instanceof AccessDeniedException); // That comes from a folder above it.
        }
    }

    private static String unescape(String field) {
        return ESCAPE.matcher(field)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
    }
}
