package org.cloister.cli.internal;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.cloister.cli.internal.acl.AclCommands;
import org.cloister.cli.internal.bench.BenchCommands;
import org.cloister.cli.internal.machines.MachineCommands;
import org.cloister.cli.internal.mounts.MountCommands;
import org.cloister.cli.internal.sealing.SealingCommands;
import org.cloister.cli.internal.serving.ServeCommand;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Converters;
import org.cloister.cli.internal.shell.GlobalOptions;
import org.cloister.cli.internal.shell.Node;
import org.cloister.cli.internal.teams.TeamCommands;
import org.cloister.cli.internal.vaults.VaultCommands;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The tree of commands, in the order in which help lists them. */
public final class Commands {
    private static final List<Node> ALL = Stream.of(
                    List.of(node("demo", DemoCommand.class), node("doctor", DoctorCommand.class)),
                    VaultCommands.FILES,
                    MountCommands.ALL,
                    VaultCommands.KEYS,
                    TeamCommands.ALL,
                    List.of(node("serve", ServeCommand.class)),
                    SealingCommands.ALL,
                    AclCommands.ALL,
                    MachineCommands.ALL,
                    BenchCommands.ALL)
            .flatMap(List::stream)
            .toList();

    private Commands() {}

    /** Builds only the commands that the arguments name, unless help or a suggestion needs the rest. */
    public static ParseResult parse(List<String> args) {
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

    public static CommandLine parser(Predicate<String> wanted) {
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
}
