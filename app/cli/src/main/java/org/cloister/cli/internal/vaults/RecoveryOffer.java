package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Terminal;
import org.cloister.cli.internal.shell.Text;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.jspecify.annotations.Nullable;

/** Gets the password for a vault's new keys, and keeps it so that their recovery key can be offered afterwards. */
final class RecoveryOffer implements Password.Source, AutoCloseable {
    private final Session session;
    private final Secret secret;
    private @Nullable Password chosen;

    RecoveryOffer(Session session, Secret secret) {
        this.session = session;
        this.secret = secret;
    }

    @Override
    public Password get() throws IOException {
        if (chosen == null) {
            chosen = session.dialogue().newPassword(secret);
        }
        return chosen.copy();
    }

    /**
     * Does nothing if no password was needed. The key is added only on a person's own yes, and only if the result goes to
     * their terminal: never to a script's log.
     */
    Report addTo(Report report, Path vault) throws IOException {
        if (chosen == null) {
            return report;
        }
        boolean isWatched = session.dialogue().canAsk()
                && session.terminal().has(Terminal.Channel.OUT)
                && !session.output().isJson();
        if (!isWatched
                || !session.dialogue()
                        .offer("If the password is lost, only the vault's recovery key can reset it. Show it now?")) {
            return report.note("If the password is lost, only the vault's recovery key can reset it. To print that: "
                    + Text.command("recovery-key", vault));
        }
        try (RecoveryKey key = session.workspace().recovery().keyOf(vault, chosen)) {
            return report.line("Recovery key: " + key.exposeText()).note(RecoveryKeyCommand.ADVICE);
        }
    }

    @Override
    public void close() {
        if (chosen != null) {
            chosen.close();
        }
    }
}
