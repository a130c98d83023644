package org.cloister.desktop.internal.shell;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import org.cloister.vault.internal.model.OperatingSystem;

/** Hands a file or folder to the program that the system keeps for it. */
public final class Opener {
    private static final Texts TEXTS = Texts.of(Opener.class);
    /** An opener that is still running by then is showing the file. */
    private static final Duration VERDICT = Duration.ofSeconds(3);

    private Opener() {}

    public static void open(Shell shell, Path path) {
        shell.jobs()
                .start(
                        _ -> run(path.toAbsolutePath()),
                        opened -> {
                            if (!opened) {
                                shell.tell(TEXTS.get("open.failed", path));
                            }
                        },
                        _ -> shell.tell(TEXTS.get("open.failed", path)));
    }

    private static boolean run(Path path) throws IOException {
        OperatingSystem system = OperatingSystem.current();
        String program = switch (system) {
            case WINDOWS -> "explorer";
            case MACOS -> "open";
            case LINUX, OTHER_UNIX -> "xdg-open";
        };
        Process opener = new ProcessBuilder(program, path.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            // Explorer's exit code means nothing.
            return system == OperatingSystem.WINDOWS || !opener.waitFor(VERDICT) || opener.exitValue() == 0;
        } catch (InterruptedException _) {
            throw new InterruptedIOException();
        }
    }
}
