package org.cloister.cli.internal.shell;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import org.cloister.vault.internal.model.OperatingSystem;

/** All that a command takes from its process, so that tests and the demo can run commands inside their own. */
public record Host(
        Map<String, String> environment, InputStream in, OutputStream out, OutputStream err, Terminal terminal) {
    /** {@code System.out} would swallow a failure to write, and {@code System.in} would keep passwords in its buffer. */
    public static Host ofThisProcess() {
        InputStream in = new FileInputStream(FileDescriptor.in);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        if (OperatingSystem.current() != OperatingSystem.WINDOWS) {
            return new Host(System.getenv(), in, out, err, new SystemTerminal(in));
        }
        WindowsTerminal console = new WindowsTerminal();
        return new Host(
                System.getenv(),
                in,
                console.streamTo(Terminal.Channel.OUT, out),
                console.streamTo(Terminal.Channel.ERR, err),
                console);
    }

    /** An empty variable counts as unset. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }
}
