package org.cloister.cli.internal.teams;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Node;
import picocli.CommandLine.Command;

/** The commands on teams and groups, in the order of the help. */
public final class TeamCommands {
    @Command(
            description = "Create or join a team, and see or change who is in it.",
            footer = {"  cloister team init ~/Sync/team --name Acme --as you@example.org", "  cloister team status"})
    static final class Team {}

    @Command(
            description = "Manage the groups that vaults are shared with.",
            footer = {"  cloister group create finance a@example.org b@example.org", "  cloister group members finance"
            })
    static final class Group {}

    public static final List<Node> ALL = List.of(
            node(
                    "team",
                    Team.class,
                    node("init", TeamInitCommand.class),
                    node("join", TeamJoinCommand.class),
                    node("auditor-key", TeamAuditorKeyCommand.class),
                    node("audit", TeamAuditCommand.class),
                    node("requests", TeamRequestsCommand.class),
                    node("approve", TeamApproveCommand.class),
                    node("issue", TeamIssueCommand.class),
                    node("grant", TeamGrantCommand.class),
                    node("ungrant", TeamUngrantCommand.class),
                    node("rotate-attributes", TeamRotateAttributesCommand.class),
                    node("remove", TeamRemoveCommand.class),
                    node("reset-member", TeamResetMemberCommand.class),
                    node(
                            "certificate",
                            TeamCertificateCommand.class,
                            node("client", TeamCertificateCommand.Client.class),
                            node("server", TeamCertificateCommand.Server.class),
                            node("authority", TeamCertificateCommand.Authority.class),
                            node("list", TeamCertificateCommand.Listing.class),
                            node("revoke", TeamCertificateCommand.Revoke.class)),
                    node("attest", TeamAttestCommand.class),
                    node(
                            "replicate",
                            TeamReplicateCommand.class,
                            node("request", TeamReplicateCommand.Request.class),
                            node("approve", TeamReplicateCommand.Approve.class),
                            node("send", TeamReplicateCommand.Send.class),
                            node("accept", TeamReplicateCommand.Accept.class),
                            node("upgrade", TeamReplicateCommand.Upgrade.class)),
                    node("backup", TeamBackupCommand.class),
                    node("restore", TeamRestoreCommand.class),
                    node("status", TeamStatusCommand.class),
                    node("check", TeamCheckCommand.class),
                    node("members", TeamMembersCommand.class),
                    node("log", TeamLogCommand.class)),
            node(
                    "group",
                    Group.class,
                    node("create", GroupCreateCommand.class),
                    node("add", GroupAddCommand.class),
                    node("remove", GroupRemoveCommand.class),
                    node("sync", GroupSyncCommand.class),
                    node("rotate", GroupRotateCommand.class),
                    node("repartition", GroupRepartitionCommand.class),
                    node("delete", GroupDeleteCommand.class),
                    node("members", GroupMembersCommand.class),
                    node("list", GroupListCommand.class)));

    private TeamCommands() {}
}
