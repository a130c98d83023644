package org.cloister.desktop.internal.shell;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.VaultInfo;

/** A vault in the list, as a tab of its page sees it. For the UI thread. */
public interface VaultHandle {
    /** A further tab on every vault's page. */
    record Tab(String title, Function<VaultHandle, Page> page) {}

    Path folder();

    String name();

    /** What the vault says of itself, kept up to date. Empty until it has been read, and while it cannot be. */
    ObservableValue<Optional<VaultInfo>> info();

    /** Goes on once the vault is locked, offering to lock it if it is not. Converting needs that. */
    void whenLocked(Runnable action);

    /** Opens the form that gives the vault new keys. */
    void rekey();

    /** Shows the recovery key, as is due when a vault has new keys. It closes the password. */
    void showRecoveryKey(Password password);
}
