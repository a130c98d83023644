package org.cloister.cli.internal.shell;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, before or after its name. Their order puts them after a command's own. */
@Command(
        name = "cloister",
        description = "Encrypted vaults for synced folders, which can be shared with groups.",
        footer = {
            "  cloister demo                                    see a vault shared, and a member removed",
            "  cloister create ~/Sync/vault",
            "  cloister put ~/Sync/vault ~/Documents /",
            "  cloister share ~/Sync/vault --group finance",
            "  cloister share --help                            every command has examples",
            "",
            "The profile, which holds your keys, is in the folder that CLOISTER_HOME names, if it is set.",
            "Exit codes: 0 done, 1 failed, 2 bad usage, 3 wrong password, 4 no access, 5 damaged,",
            "6 still syncing, 7 not possible here."
        })
public final class GlobalOptions {
    @Option(
            names = Secret.VAULT_OPTION,
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            order = 100,
            description =
                    "The vault's password is this file's first line; - is standard input. Default: CLOISTER_PASSWORD_FILE.")
    @Nullable
    String passwordFile;

    @Option(
            names = Secret.PROFILE_OPTION,
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            order = 101,
            description =
                    "Likewise for the profile's password, which is set on first use. Default: CLOISTER_PROFILE_PASSWORD_FILE.")
    @Nullable
    String profilePasswordFile;

    @Option(
            names = "--owner",
            arity = "0",
            scope = ScopeType.INHERIT,
            order = 102,
            description = "Ask for the vault's password, even as a member.")
    boolean owner;

    @Option(
            names = "--team",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            order = 103,
            description = "Which team, or where its folder is now. Default: the profile's only one.")
    @Nullable
    Path team;

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            order = 104,
            description = "auto, hardware, simulation, software or jvm. Default: CLOISTER_ENGINE, or auto.")
    @Nullable
    String engine;

    @Option(
            names = "--json",
            arity = "0",
            scope = ScopeType.INHERIT,
            order = 105,
            description = "Print one JSON value, on failure too.")
    boolean json;

    @Option(
            names = "--yes",
            arity = "0",
            scope = ScopeType.INHERIT,
            order = 106,
            description = "Agree to what would be asked.")
    boolean yes;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 107,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, order = 108, description = "Show the version.")
    boolean version;
}
