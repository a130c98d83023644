package org.cloister.cli.internal.shell;

import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The first argument of every command on a vault. */
public final class VaultArgument {
    @Parameters(index = "0", paramLabel = "VAULT", description = "The vault's folder.")
    public Path folder;
}
