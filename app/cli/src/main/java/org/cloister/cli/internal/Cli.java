package org.cloister.cli.internal;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Failure;
import org.cloister.cli.internal.shell.Host;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Output;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command line to its exit code. Nothing is thrown out of it. */
public final class Cli {
    private final Host host;

    public Cli(Host host) {
        this.host = host;
    }

    public int run(List<String> args) {
        // Found without the parser, so that its refusals are JSON too.
        Output output = new Output(
                host, args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch("--json"::equals));
        Report report;
        try {
            report = execute(args, output);
        } catch (IOException | RuntimeException | Error e) {
            return output.fail(Failure.of(e)).code();
        }
        return output.finish(report).code();
    }

    private Report execute(List<String> args, Output output) throws IOException {
        Optional<String> overview = Overview.askedBy(args);
        if (overview.isPresent()) {
            return help(overview.get());
        }
        ParseResult parsed = Commands.parse(args);
        List<CommandLine> path = parsed.asCommandLineList();
        if (path.stream().anyMatch(CommandLine::isVersionHelpRequested)) {
            String version = requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
            return new Report(new Json().with("version", version)).line("cloister " + version);
        }
        if (path.stream().noneMatch(CommandLine::isUsageHelpRequested)) {
            if (path.getLast().getCommand() instanceof Action action) {
                try (Session session = new Session(host, parsed, output)) {
                    return action.run(session);
                }
            } else if (path.size() > 1) {
                throw new ParameterException(
                        path.getLast(),
                        "Name a command: "
                                + String.join(
                                        ", ", path.getLast().getSubcommands().keySet()));
            }
        }
        return help(path.getLast().getUsageMessage(Help.Ansi.OFF));
    }

    private static Report help(String help) {
        Report report = new Report(new Json().with("help", help));
        help.lines().forEach(report::line);
        return report;
    }
}
