package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Kind;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Failures;

/**
 * Tells a mount's user what an error number cannot, and each thing once. The latest are kept for whoever asks, in memory
 * only, since they hold cleartext names.
 */
public final class Notices {
    private static final int KEPT = 100;
    /** So that mounting a large vault does not wait for a walk of all of it. */
    private static final int SURVEYED_ENTRIES = 1000;

    private final Consumer<String> user;
    private final SequencedSet<String> told = new LinkedHashSet<>();

    public Notices(Consumer<String> user) {
        this.user = user;
    }

    public synchronized void tell(String message) {
        if (told.add(message)) {
            user.accept(message);
            if (told.size() > KEPT) {
                told.removeFirst();
            }
        }
    }

    public synchronized List<String> all() {
        return List.copyOf(told);
    }

    /** Looks over the top of the tree. The rest is reported as programs list it. */
    public void survey(VaultFileSystem files) {
        Queue<Path> folders = new ArrayDeque<>(List.of(files.getPath("/")));
        for (int seen = 0; seen < SURVEYED_ENTRIES && !folders.isEmpty(); ) {
            try {
                List<Entry> entries = files.list(folders.remove());
                ofListing(entries);
                seen += entries.size();
                entries.stream()
                        .filter(entry -> entry.kind() == Kind.FOLDER && entry.problem() == null)
                        .forEach(entry -> folders.add(entry.path()));
            } catch (IOException e) {
                ofFailure(e);
            }
        }
    }

    /** For a state that can come back, and is news each time. */
    public synchronized void tellAgain(String message) {
        told.remove(message);
        tell(message);
    }

    void ofListing(List<Entry> entries) {
        List<Entry> copies = new ArrayList<>();
        List<Entry> missing = new ArrayList<>();
        List<Entry> damaged = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.problem() != null) {
                (entry.problem().reason() == Reason.SYNCING ? missing : damaged).add(entry);
            } else if (entry.copyOf() != null) {
                copies.add(entry);
            }
        }
        count(copies, "conflict copy", "conflict copies", "Compare with the original, and keep what you need.");
        count(missing, "file not downloaded", "files not downloaded", "Have the sync client download the whole vault.");
        count(damaged, "damaged entry", "damaged entries", "Run `cloister check` on the vault.");
    }

    void ofFailure(IOException failure) {
        boolean ordinary = failure instanceof CloisterException refusal
                ? refusal.reason() == Reason.INVALID_INPUT
                : !(failure instanceof BusyException)
                        && !Failures.isDiskFull(failure)
                        && Errnos.of(failure) != Errnos.EIO;
        if (!ordinary) {
            tell(Failures.describe(failure));
        }
    }

    private void count(List<Entry> entries, String one, String many, String advice) {
        if (!entries.isEmpty()) {
            Path first = entries.getFirst().path();
            tell(entries.size() + " " + (entries.size() == 1 ? one : many) + " in " + first.getParent()
                    + (entries.size() == 1 ? ": " : ", such as ") + first.getFileName() + ". " + advice);
        }
    }
}
