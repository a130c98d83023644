package org.cloister.cli;

import java.util.List;
import org.cloister.cli.internal.Cli;
import org.cloister.cli.internal.shell.Host;
import org.cloister.cli.internal.shell.Signals;

/** The {@code cloister} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Signals.runAndExit(() -> new Cli(Host.ofThisProcess()).run(List.of(args)));
    }
}
