package org.cloister.server.internal.monitor;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.cloister.crypto.CloisterException.Reason;

/** Runs a slow step on one thread, each time for all who came while it last ran. Nobody waits for a batch to fill. */
final class Batcher<Q, A> implements AutoCloseable {
    interface Step<Q, A> {
        /** One answer for each question, in order. */
        List<A> answer(List<Q> questions) throws IOException;
    }

    private record Waiter<Q, A>(Q question, CompletableFuture<A> answer) {}

    private final Step<Q, A> step;
    private final int largestBatch;
    private final BlockingQueue<Waiter<Q, A>> waiting;
    private final Thread thread;
    private boolean closed;

    Batcher(Step<Q, A> step, int largestBatch, int mostWaiting) {
        this.step = step;
        this.largestBatch = largestBatch;
        this.waiting = new LinkedBlockingQueue<>(mostWaiting);
        this.thread = Thread.ofPlatform().daemon().name("monitor-quotes").start(this::work);
    }

    /** Waits for the answer. If the step fails, so does its whole batch. */
    A ask(Q question) throws IOException {
        try {
            return enqueue(question).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    /** Turns away all who wait. */
    @Override
    public synchronized void close() {
        closed = true;
        thread.interrupt();
        waiting.forEach(waiter -> waiter.answer().completeExceptionally(busy()));
        waiting.clear();
    }

    private synchronized CompletableFuture<A> enqueue(Q question) throws Refusal {
        Waiter<Q, A> waiter = new Waiter<>(question, new CompletableFuture<>());
        if (closed || !waiting.offer(waiter)) {
            throw busy();
        }
        return waiter.answer();
    }

    private void work() {
        try {
            while (!isClosed()) {
                List<Waiter<Q, A>> batch = new ArrayList<>(List.of(waiting.take()));
                waiting.drainTo(batch, largestBatch - 1);
                serve(batch);
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    private void serve(List<Waiter<Q, A>> batch) {
        try {
            List<A> answers = step.answer(batch.stream().map(Waiter::question).toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).answer().complete(answers.get(i));
            }
        } catch (IOException | RuntimeException e) {
            batch.forEach(waiter -> waiter.answer().completeExceptionally(e));
        }
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private static Refusal busy() {
        return new Refusal(Reason.SYNCING, "The monitor is too busy, or is stopping. Try again later.");
    }
}
