package org.cloister.cli.internal.teams;

import org.cloister.cli.internal.shell.Secret;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that write or read a team's backup. */
final class BackupPasswordOption {
    @Option(
            names = Secret.BACKUP_OPTION,
            paramLabel = "FILE",
            description = "The backup's password is this file's first line; - is standard input.")
    @Nullable
    String file;
}
