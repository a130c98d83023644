package org.cloister.cli;

import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The tree of commands, in the order in which help lists them. */
final class Commands {
    private record Node(String name, Class<?> type, List<Node> children) {}

    @Command(
            description = "Create or join a team, and see or change who is in it.",
            footer = {"  cloister team init ~/Sync/team --name Acme --as you@example.org", "  cloister team status"})
    static final class Team {}

    @Command(
            description = "Manage the groups that vaults are shared with.",
            footer = {"  cloister group create finance a@example.org b@example.org", "  cloister group members finance"
            })
    static final class Group {}

    @Command(
            description = "Change this profile's password, or discard its keys if that is lost.",
            footer = {"  cloister profile passwd", "  cloister profile reset"})
    static final class Profile {}

    @Command(
            description = "Measure Cloister beside the alternatives, in a scratch folder.",
            footer = {"  cloister bench files", "  cloister bench trace linux --plots plots"})
    static final class Bench {}

    private static final List<Node> ALL = List.of(
            node("demo", DemoCommand.class),
            node("doctor", DoctorCommand.class),
            node("create", CreateCommand.class),
            node("info", InfoCommand.class),
            node("put", PutCommand.class),
            node("get", GetCommand.class),
            node("ls", LsCommand.class),
            node("cat", CatCommand.class),
            node("mkdir", MkdirCommand.class),
            node("mv", MvCommand.class),
            node("rm", RmCommand.class),
            node("mount", MountCommand.class),
            node("lock", LockCommand.class),
            node("check", CheckCommand.class),
            node("passwd", PasswdCommand.class),
            node("rekey", RekeyCommand.class),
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
                    node("reset", ProfileResetCommand.class)),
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
                    node("remove", TeamRemoveCommand.class),
                    node("reset-member", TeamResetMemberCommand.class),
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
                    node("list", GroupListCommand.class)),
            node(
                    "bench",
                    Bench.class,
                    node("files", BenchFilesCommand.class),
                    node("groups", BenchGroupsCommand.class),
                    node("trace", BenchTraceCommand.class)));

    private Commands() {}

    /** Builds only the commands that the arguments name, unless help or a suggestion needs the rest. */
    static ParseResult parse(List<String> args) {
        String[] words = args.toArray(String[]::new);
        try {
            ParseResult parsed = parser(args::contains).parseArgs(words);
            if (parsed.asCommandLineList().getLast().getCommand() instanceof Action) {
                return parsed;
            }
        } catch (ParameterException e) {
            if (e.getCommandLine().getCommand() instanceof Action) {
                throw e;
            }
        }
        return parser(_ -> true).parseArgs(words);
    }

    static CommandLine parser(Predicate<String> wanted) {
        CommandLine root = build(new CommandLine(new GlobalOptions()), ALL, wanted)
                .setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true);
        Converters.register(root);
        return root;
    }

    private static CommandLine build(CommandLine command, List<Node> children, Predicate<String> wanted) {
        command.getCommandSpec()
                .usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .longOptionsMaxWidth(28)
                .width(100)
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n");
        for (Node child : children) {
            if (wanted.test(child.name())) {
                command.addSubcommand(child.name(), build(new CommandLine(child.type()), child.children(), wanted));
            }
        }
        return command;
    }

    private static Node node(String name, Class<?> type, Node... children) {
        return new Node(name, type, List.of(children));
    }
}
