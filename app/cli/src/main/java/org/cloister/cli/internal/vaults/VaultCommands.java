package org.cloister.cli.internal.vaults;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Node;
import picocli.CommandLine.Command;

/** The commands on vaults and on the profile, in the order of the help. */
public final class VaultCommands {
    @Command(
            description = "Change this profile's password, or discard its keys if that is lost.",
            footer = {"  cloister profile passwd", "  cloister profile reset"})
    static final class Profile {}

    public static final List<Node> FILES = List.of(
            node("create", CreateCommand.class),
            node("info", InfoCommand.class),
            node("put", PutCommand.class),
            node("get", GetCommand.class),
            node("ls", LsCommand.class),
            node("cat", CatCommand.class),
            node("mkdir", MkdirCommand.class),
            node("mv", MvCommand.class),
            node("rm", RmCommand.class));

    public static final List<Node> KEYS = List.of(
            node("check", CheckCommand.class),
            node("passwd", PasswdCommand.class),
            node("rekey", RekeyCommand.class),
            node("protect", ProtectCommand.class),
            node("convert", ConvertCommand.class),
            node("recovery-key", RecoveryKeyCommand.class),
            node("recover", RecoverCommand.class),
            node("share", ShareCommand.class),
            node("unshare", UnshareCommand.class),
            node("access", AccessCommand.class),
            node("forget", ForgetCommand.class),
            node(
                    "profile",
                    Profile.class,
                    node("passwd", ProfilePasswdCommand.class),
                    node("reset", ProfileResetCommand.class)));

    private VaultCommands() {}
}
