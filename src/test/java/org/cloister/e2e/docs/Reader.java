package org.cloister.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Someone who types a page's commands in an empty home folder, with a profile for each person whom it names. */
final class Reader implements AutoCloseable {
    /** Variables and functions pass from step to step, and from person to person, through a file. */
    private static final String SCRIPT = """
            set -a -o pipefail
            source "$SCRATCH/state"
            CLOISTER_HOME=$SCRATCH/profiles/%s
            exec 2>"$SCRATCH/%s"
            %s
            status=$?
            { export -p; declare -f; } >"$SCRATCH/state"
            exit $status
            """;

    private static final Pattern MOUNT = Pattern.compile("cloister mount (\\S+)");

    private record Running(Step step, Terminal terminal, Path errors) {}

    private final Path scratch;
    private final Path home;
    private final StandIns standIns;
    private final Answers answers = new Answers();
    private final List<Running> started = new ArrayList<>();
    private boolean finished;

    Reader(Path folder) throws IOException {
        scratch = folder.toRealPath();
        home = Files.createDirectory(scratch.resolve("home"));
        standIns = new StandIns(home);
        Files.createDirectory(scratch.resolve("tmp"));
        Files.createFile(scratch.resolve("state"));
        Files.createSymbolicLink(home.resolve("cloister"), Page.ROOT.resolve("cloister"));
    }

    /** Fails at the first step that does not end as its page says. Servers are stopped last, and must end well. */
    void follow(List<Step> steps) throws Exception {
        List<Running> servers = new ArrayList<>();
        for (Step step : steps) {
            Running running = start(step);
            if (!step.keepsRunning()) {
                verify(running);
            } else if (listens(running)) {
                servers.add(running);
            } else {
                throw new AssertionError(step + " does not listen: " + Files.readString(running.errors()));
            }
        }
        for (Running server : servers.reversed()) {
            server.terminal().pressCtrlC();
            if (!server.step().isInBackground()) {
                verify(server);
            }
        }
        finished = true;
    }

    /** Ends whatever a failure has left. A mount in the background has no terminal to end with. */
    @Override
    public void close() throws Exception {
        started.forEach(running -> running.terminal().close());
        for (Running running : List.copyOf(started)) {
            Matcher mount = MOUNT.matcher(running.step().command());
            if (!finished && mount.find()) {
                String lock = "cloister lock --force " + mount.group(1);
                start(new Step("", running.step().person(), lock, "", ""))
                        .terminal()
                        .screen();
            }
        }
        // JUnit would warn of a link that leads out of its folder.
        Files.delete(home.resolve("cloister"));
    }

    private Running start(Step step) throws IOException {
        String errors = started.size() + ".err";
        Path script = Files.writeString(
                scratch.resolve(started.size() + ".sh"),
                SCRIPT.formatted(
                        step.person().isEmpty() ? "reader" : step.person(),
                        errors,
                        standIns.real(step.command()).replaceFirst(" &$", "")));
        started.add(new Running(step, new Terminal(script, home, environment(), answers::to), scratch.resolve(errors)));
        return started.getLast();
    }

    private void verify(Running running) throws Exception {
        Step step = running.step();
        String out = running.terminal().screen().replace("^C", "");
        String err = Files.readString(running.errors());
        Files.writeString(scratch.resolve("printed"), out);
        int exit = running.terminal().exit();
        assumeTrue(exit == 0 || !step.comment().equals("or skip the rest"), step::toString);

        assertThat(exit).as("%s%n%s%s", step, out, err).isEqualTo(step.exit());
        assertThat(err).as(step.toString()).doesNotContain("Exception", "\tat ", "SLF4J", "WARNING");
        String printed = (exit == 0 ? out : out + err).stripTrailing();
        assertThat(step.shown().isEmpty() || standIns.match(step.shown(), printed))
                .withFailMessage("%s%nThe page shows:%n%s%nIt printed:%n%s", step, step.shown(), printed)
                .isTrue();
    }

    private boolean listens(Running server) throws InterruptedException {
        int port = standIns.firstPortIn(server.step().command())
                .orElseThrow(() -> new AssertionError(server.step() + " must name its port"));
        Instant limit = Instant.now().plus(Duration.ofMinutes(Terminal.PATIENCE_MINUTES));
        while (server.terminal().isRunning() && Instant.now().isBefore(limit)) {
            try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return true;
            } catch (IOException notYet) {
                Thread.sleep(50);
            }
        }
        return false;
    }

    private Map<String, String> environment() {
        return Map.of(
                "HOME",
                home.toString(),
                "SCRATCH",
                scratch.toString(),
                "PATH",
                home + ":" + System.getenv("PATH"),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "LC_ALL",
                "C.UTF-8",
                "TMPDIR",
                scratch.resolve("tmp").toString(),
                "CLOISTER_JAVA_OPTS",
                "-Djava.io.tmpdir=" + scratch.resolve("tmp"),
                "CLOISTER_ENGINE",
                "software",
                "CLOISTER_INSTALL",
                "no");
    }
}
