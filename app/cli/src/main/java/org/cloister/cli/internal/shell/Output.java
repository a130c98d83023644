package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** The one way to standard output and standard error. No text passes it with control characters. */
public final class Output {
    private final boolean json;
    private final OutputStream out;
    private final StatusLine status;
    private boolean announced;

    public Output(Host host, boolean json) {
        this.json = json;
        this.out = new StandardOutput(host.out());
        this.status = new StatusLine(new PrintStream(host.err(), true, UTF_8), host.terminal());
    }

    public boolean isJson() {
        return json;
    }

    public StatusLine status() {
        return status;
    }

    /** Standard output for a file's own bytes. Not to be used under {@code --json}. */
    public OutputStream bytes() {
        return out;
    }

    /** Shows lines of the result at once. Under {@code --json} they are dropped. */
    public void lines(List<String> lines) throws IOException {
        if (!json) {
            out.write(lines.stream()
                    .map(line -> Text.printable(line) + "\n")
                    .collect(joining())
                    .getBytes(UTF_8));
        }
    }

    public void note(String note) {
        status.printAbove(Text.printable(note));
    }

    /** Gives the result of a command that goes on running. Under {@code --json} it stays the only value. */
    public void announce(Report report) throws IOException {
        status.stop();
        value(report.json());
        announced = true;
        lines(report.lines());
        report.notes().forEach(this::note);
    }

    /** Ends a command that has a result. */
    public Exit finish(Report report) {
        status.stop();
        try {
            value(report.json());
            lines(report.lines());
        } catch (IOException e) {
            return explain(Failure.of(e));
        }
        report.notes().forEach(this::note);
        return report.failure().map(this::explain).orElse(Exit.DONE);
    }

    /** Ends a command that has none. */
    public Exit fail(Failure failure) {
        status.stop();
        try {
            value(new Json().with("error", failure.toJson()));
        } catch (IOException e) {
            explain(Failure.of(e));
        }
        return explain(failure);
    }

    private void value(Object value) throws IOException {
        if (json && !announced) {
            out.write((Json.format(value) + "\n").getBytes(UTF_8));
        }
    }

    private Exit explain(Failure failure) {
        if (failure.exit() != Exit.PIPE_CLOSED) {
            note("cloister: " + failure.message());
        }
        return failure.exit();
    }
}
