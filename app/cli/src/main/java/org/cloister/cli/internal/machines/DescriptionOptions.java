package org.cloister.cli.internal.machines;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.machine.Machine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A machine's description, and the code that vouches for it. */
final class DescriptionOptions {
    @Option(names = "--from", paramLabel = "FILE", description = "What `cloister node init` wrote on the machine.")
    @Nullable
    Path file;

    @Option(names = "--code", paramLabel = "CODE", description = "The code that it showed, from someone you trust.")
    @Nullable
    Code code;

    boolean isGiven() {
        return file != null || code != null;
    }

    Machine read(Session session) throws IOException {
        Code expected = code;
        if (file == null || expected == null) {
            throw CloisterException.invalidInput(
                    "Give --from and --code: the file and the code of `cloister node init` on that machine.");
        }
        return session.readFrom(file, (in, source) -> Machine.read(in, source, expected));
    }
}
