package org.cloister.cli.internal.acl;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Node;
import picocli.CommandLine.Command;

/** The commands on a vault's permissions, in the order of the help. */
public final class AclCommands {
    @Command(
            description = {
                "Say what a server's users may read and write in a vault.",
                "These rights do not bind the vault's owner or members, who hold its keys."
            },
            footer = {
                "  cloister acl grant ~/Sync/vault / write --group staff",
                "  cloister acl show ~/Sync/vault /plans"
            })
    static final class Acl {}

    public static final List<Node> ALL = List.of(node(
            "acl",
            Acl.class,
            node("show", AclShowCommand.class),
            node("grant", AclGrantCommand.class),
            node("revoke", AclRevokeCommand.class),
            node("inherit", AclInheritCommand.class),
            node("reset", AclResetCommand.class),
            node("tidy", AclTidyCommand.class)));

    private AclCommands() {}
}
