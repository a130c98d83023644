package org.cloister.desktop.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.util.Subscription;
import org.cloister.vault.internal.model.Progress;
import org.jspecify.annotations.Nullable;

/** Runs jobs off the UI thread, and hands their outcomes back to it. */
public final class Jobs {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration GRACE = Duration.ofSeconds(20);

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;

    Jobs() {}

    /** Runs a job with no sign of it in the window. Unsubscribing cancels it, and one of the two is still called. */
    public <T> Subscription start(Job<T> job, Consumer<T> done, Consumer<Trouble> failed) {
        return start(job, _ -> {}, done, failed);
    }

    /** Asks now and each second until unsubscribed, as with a {@code Watch}. A lasting trouble is told once. */
    public <T> Subscription poll(Job<Optional<T>> news, Consumer<T> changed, Consumer<Trouble> failed) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        Consumer<Runnable> deliver = outcome -> later(() -> {
            if (wanted.get()) {
                outcome.run();
            }
        });
        spawn(() -> {
            Trouble last = null;
            while (wanted.get() && !stopped) {
                try {
                    news.run(_ -> {}).ifPresent(value -> deliver.accept(() -> changed.accept(value)));
                    last = null;
                } catch (IOException | RuntimeException e) {
                    Trouble trouble = Trouble.of(e);
                    if (!trouble.equals(last)) {
                        deliver.accept(() -> failed.accept(trouble));
                    }
                    last = trouble;
                }
                try {
                    Thread.sleep(POLL);
                } catch (InterruptedException _) {
                    return;
                }
            }
        });
        return () -> wanted.set(false);
    }

    <T> Subscription start(Job<T> job, Consumer<Progress> progress, Consumer<T> done, Consumer<Trouble> failed) {
        AtomicReference<@Nullable Progress> unshown = new AtomicReference<>();
        Job.Meter meter = latest -> {
            if (unshown.getAndSet(latest) == null) {
                later(() -> progress.accept(requireNonNull(unshown.getAndSet(null))));
            }
        };
        return spawn(() -> {
            try {
                T result = job.run(meter);
                later(() -> done.accept(result));
            } catch (IOException | RuntimeException | Error e) {
                later(() -> failed.accept(Trouble.of(e)));
            }
        })::interrupt;
    }

    /** Cancels every job, and waits for them to clear up. Not for the UI thread. */
    void stop() throws InterruptedException {
        stopped = true;
        threads.forEach(Thread::interrupt);
        for (Thread thread : threads) {
            thread.join(GRACE);
        }
    }

    private Thread spawn(Runnable work) {
        Thread thread = Thread.ofPlatform().name("job").daemon().unstarted(() -> {
            try {
                work.run();
            } finally {
                threads.remove(Thread.currentThread());
            }
        });
        threads.add(thread);
        thread.start();
        return thread;
    }

    private void later(Runnable outcome) {
        Platform.runLater(() -> {
            if (!stopped) {
                outcome.run();
            }
        });
    }
}
