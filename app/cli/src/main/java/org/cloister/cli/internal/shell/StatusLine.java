package org.cloister.cli.internal.shell;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.cloister.vault.internal.model.Progress;
import org.jspecify.annotations.Nullable;

/** Standard error, with a last line that tells how long work is going. That line appears only at a terminal. */
public final class StatusLine {
    private static final Duration TICK = Duration.ofMillis(200);
    /** Quicker work shows nothing. */
    private static final int QUIET_TICKS = 5;

    private static final String ERASE = "\r\033[K";
    private static final String SPINNER = "|/-\\";

    private final PrintStream err;
    private final Terminal terminal;
    private Supplier<String> text = () -> "";
    private @Nullable Timer timer;
    private int ticks;
    private boolean paused;
    private boolean drawn;

    StatusLine(PrintStream err, Terminal terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    /** Says what is going on. The text must fit a line, and hold nothing from storage. */
    public synchronized void show(Supplier<String> activity) {
        text = activity;
        if (timer == null) {
            timer = new Timer(true);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            tick();
                        }
                    },
                    TICK.toMillis(),
                    TICK.toMillis());
        }
    }

    public void show(String activity) {
        show(() -> activity);
    }

    public void showCopy(Progress progress) {
        show(() -> describe(progress));
    }

    synchronized void printAbove(String line) {
        erase();
        err.print(line + "\n");
    }

    /** Clears the line until {@link #resume}, so that a question can be asked. */
    synchronized void pause() {
        erase();
        paused = true;
    }

    synchronized void resume() {
        paused = false;
        ticks = 0;
    }

    synchronized void stop() {
        pause();
        if (timer != null) {
            timer.cancel();
        }
    }

    static String describe(Progress progress) {
        double done = progress.totalBytes() == 0
                ? progress.files() / (double) Math.max(1, progress.totalFiles())
                : progress.bytes() / (double) progress.totalBytes();
        return String.format(
                Locale.ROOT,
                "%d%%  %s of %s  %,d of %s",
                Math.min(100, (int) (100 * done)),
                Text.size(progress.bytes()),
                Text.size(progress.totalBytes()),
                progress.files(),
                Text.count(progress.totalFiles(), "file"));
    }

    private synchronized void tick() {
        if (!paused && ++ticks >= QUIET_TICKS && terminal.has(Terminal.Channel.ERR)) {
            err.print(ERASE + SPINNER.charAt(ticks % SPINNER.length()) + " " + text.get());
            drawn = true;
        }
    }

    private void erase() {
        if (drawn) {
            err.print(ERASE);
            drawn = false;
        }
    }
}
