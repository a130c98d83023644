package org.cloister.cli.internal.vaults;

import org.cloister.cli.internal.shell.Secret;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that give a vault or the profile another password. */
final class NewPasswordOption {
    @Option(
            names = Secret.NEW_OPTION,
            paramLabel = "FILE",
            description = "The new password is this file's first line; - is standard input.")
    @Nullable
    String file;
}
