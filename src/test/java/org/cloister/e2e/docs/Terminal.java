package org.cloister.e2e.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bash script that runs at a pseudo-terminal of its own, where someone answers its questions. */
final class Terminal implements AutoCloseable {
    static final int PATIENCE_MINUTES = 5;

    private static final Pattern QUESTION = Pattern.compile("(?m)^((Enter|Choose) .*: |.* \\[y/N] )\\z");

    private final Process process;
    private final FutureTask<String> screen;

    Terminal(Path script, Path folder, Map<String, String> environment, UnaryOperator<String> answers)
            throws IOException {
        // A build that was started in the background ignores SIGINT, and its children would inherit that.
        ProcessBuilder builder = new ProcessBuilder(
                        List.of("env", "--default-signal=INT", "script", "-qec", "exec bash \"$STEP\"", "/dev/null"))
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().put("STEP", script.toString());
        process = builder.start();
        screen = new FutureTask<>(() -> watch(answers));
        Thread.ofPlatform().daemon().start(screen);
    }

    boolean isRunning() {
        return process.isAlive();
    }

    void pressCtrlC() throws IOException {
        type("\003");
    }

    /** Waits for the end, and returns all that was shown but the questions. */
    String screen() throws Exception {
        return screen.get(PATIENCE_MINUTES, MINUTES).replace("\r\n", "\n").replaceAll("\0.*\n", "");
    }

    int exit() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
    }

    /** Leaves a NUL in place of each question, before the echo of its answer. */
    private String watch(UnaryOperator<String> answers) throws IOException {
        StringBuilder shown = new StringBuilder();
        char[] piece = new char[4096];
        try (InputStreamReader in = new InputStreamReader(process.getInputStream(), UTF_8)) {
            for (int length; (length = in.read(piece)) >= 0; ) {
                Matcher question = QUESTION.matcher(shown.append(piece, 0, length));
                if (question.find()) {
                    type(answers.apply(question.group()) + "\n");
                    shown.replace(question.start(), question.end(), "\0");
                }
            }
        }
        return shown.toString();
    }

    private void type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
    }
}
