package org.cloister.desktop.internal.unlock;

import java.io.IOException;
import java.util.Optional;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.vault.internal.model.Failures;
import org.cloister.vault.internal.model.InUseException;

/** Locks gently, and by force only once the user has seen what is still open. */
public final class Locking {
    /** It throws an {@link InUseException} if force is needed. */
    public interface Lock {
        void lock(boolean force) throws IOException;
    }

    private static final Texts TEXTS = Texts.of(Locking.class);

    private Locking() {}

    public static void lock(Shell shell, VaultHandle vault, Lock lock, Runnable done) {
        lock(shell, TEXTS.get("lock", vault.name()), TEXTS.get("lock.force"), lock, done);
    }

    static void lock(Shell shell, String title, String forceLabel, Lock lock, Runnable done) {
        shell.run(
                title,
                _ -> attempt(lock, false),
                inUse -> inUse.ifPresentOrElse(
                        what -> shell.form(TEXTS.get("inUse"))
                                .text(what)
                                .text(TEXTS.get("inUse.risk"))
                                .dangerous()
                                .submit(forceLabel, () -> _ -> attempt(lock, true), _ -> done.run()),
                        done));
    }

    private static Optional<String> attempt(Lock lock, boolean force) throws IOException {
        try {
            lock.lock(force);
            return Optional.empty();
        } catch (InUseException e) {
            return Optional.of(Wording.forWindow(Failures.describe(e)));
        }
    }
}
