package org.cloister.vault.internal.usecase.files;

import java.io.InterruptedIOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.vault.internal.model.Problem;
import org.cloister.vault.internal.model.Progress;

/** Counts a copy's work, and tells its listener after every batch and every file. */
final class Tally {
    private final Consumer<Progress> listener;
    private final List<String> notes = new ArrayList<>();
    private long totalBytes;
    private long totalFiles;
    private long passedBytes;
    private long passedFiles;
    private long currentBytes;
    private long copiedBytes;
    private long copiedFiles;
    private long upToDate;

    Tally(Consumer<Progress> listener) {
        this.listener = listener;
    }

    /** Leaves the thread's interrupt set. */
    static void checkCancelled() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw cancelled();
        }
    }

    static InterruptedIOException cancelled() {
        return new InterruptedIOException("Cancelled. Finished files are kept, and no partial one.");
    }

    void expect(BasicFileAttributes file) {
        totalFiles++;
        totalBytes += bytesOf(file);
    }

    void advance(int bytes) throws InterruptedIOException {
        currentBytes += bytes;
        report();
        checkCancelled();
    }

    void copied(BasicFileAttributes file) {
        copiedFiles++;
        copiedBytes += currentBytes;
        passed(file);
    }

    void upToDate(BasicFileAttributes file) {
        upToDate++;
        passed(file);
    }

    void passed(BasicFileAttributes file) {
        passedFiles++;
        passedBytes += bytesOf(file);
        currentBytes = 0;
        report();
    }

    void note(String note) {
        notes.add(note);
    }

    CopyResult result(List<Problem> problems) {
        return new CopyResult(copiedFiles, copiedBytes, upToDate, List.copyOf(notes), problems);
    }

    private void report() {
        listener.accept(new Progress(passedBytes + currentBytes, totalBytes, passedFiles, totalFiles));
    }

    private static long bytesOf(BasicFileAttributes file) {
        return file.isRegularFile() ? file.size() : 0;
    }
}
