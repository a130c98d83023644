package org.cloister.vault.internal.mount;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.vault.internal.model.OperatingSystem;

/** What FUSE needs from the machine: Linux, its device, libfuse 3 and the program that mounts for a user. */
public final class FuseLibrary {
    private static final String HELPER = "fusermount3";
    private static final Path DEVICE = Path.of("/dev/fuse");

    private FuseLibrary() {}

    public static Optional<String> problem() {
        if (OperatingSystem.current() != OperatingSystem.LINUX || machine().isEmpty()) {
            return Optional.of("Cloister uses FUSE only on Linux, on x86-64 or ARM64.");
        } else if (!Files.isWritable(DEVICE)) {
            return Optional.of(DEVICE + " is missing, or closed to you. A container must be given that device.");
        } else if (find().isEmpty() || !hasHelper()) {
            return Optional.of("FUSE 3 is not installed. On Debian: apt-get install fuse3.");
        }
        return Optional.empty();
    }

    static Optional<Path> find() {
        String triplet = machine().orElse("") + "-linux-gnu";
        return Stream.of("/usr/lib/" + triplet, "/lib/" + triplet, "/usr/lib64", "/usr/lib", "/usr/local/lib")
                .flatMap(folder -> Stream.of(Path.of(folder, "libfuse3.so.3"), Path.of(folder, "libfuse3.so.4")))
                .filter(Files::exists)
                .findFirst();
    }

    /**
     * Returns whether it worked.
     *
     * @param lazily take the mount out of the tree even while programs use it
     */
    static boolean unmount(Path folder, boolean lazily) throws IOException {
        return new ProcessBuilder(HELPER, lazily ? "-uz" : "-u", "--", folder.toString())
                        .directory(new File("/"))
                        .redirectErrorStream(true)
                        .redirectOutput(Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                == 0;
    }

    private static Optional<String> machine() {
        return switch (System.getProperty("os.arch")) {
            case "amd64" -> Optional.of("x86_64");
            case "aarch64" -> Optional.of("aarch64");
            default -> Optional.empty();
        };
    }

    private static boolean hasHelper() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, HELPER)));
    }
}
