package org.cloister.desktop.internal.vaults;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.cloister.desktop.internal.keys.NewKeys;
import org.cloister.desktop.internal.keys.RecoveryKeys;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Place;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.unlock.Locking;
import org.cloister.desktop.internal.unlock.Unlocked;
import org.cloister.desktop.internal.unlock.Unlocking;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** A vault in the sidebar: its state, which follows storage, and what can be done to it. */
final class Vault implements Place, VaultHandle {
    enum State {
        LOCKED(Feather.LOCK),
        UNLOCKED(Feather.UNLOCK),
        ELSEWHERE(Feather.UNLOCK),
        GONE(Feather.HELP_CIRCLE),
        SYNCING(Feather.DOWNLOAD_CLOUD),
        TROUBLED(Feather.ALERT_TRIANGLE);

        final Feather icon;

        State(Feather icon) {
            this.icon = icon;
        }
    }

    private static final Texts TEXTS = Texts.of(Vault.class);

    private final Shell shell;
    private final Unlocking unlocking;
    private final Function<Vault, Page> page;
    private final Path folder;
    private final String name;
    private final ObjectProperty<Sighting> sighting;
    private final ObjectProperty<Optional<Unlocked>> unlocked = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectBinding<State> state;
    private final Subscription watching;

    Vault(Shell shell, Unlocking unlocking, ListedVault listed, Function<Vault, Page> page) {
        this.shell = shell;
        this.unlocking = unlocking;
        this.page = page;
        folder = listed.folder();
        name = Names.printable(listed.name());
        sighting = new SimpleObjectProperty<>(Sighting.unseen(listed));
        state = Bindings.createObjectBinding(this::stateNow, sighting, unlocked);
        watching = shell.jobs().poll(Sighting.watching(shell.workspace(), folder), sighting::set, shell::report);
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public ObservableValue<String> summary() {
        return Bindings.createStringBinding(
                () -> sighting.get()
                        .info()
                        .map(info -> TEXTS.get(
                                "summary",
                                TEXTS.name("state", state.get()),
                                info.mode(),
                                info.shares().size()))
                        .orElseGet(() -> TEXTS.name("state", state.get())),
                state,
                sighting);
    }

    @Override
    public ObservableValue<Ikon> icon() {
        return state.map(now -> now.icon);
    }

    @Override
    public Page open() {
        return page.apply(this);
    }

    @Override
    public ObservableValue<Optional<VaultInfo>> info() {
        return sighting.map(Sighting::info);
    }

    @Override
    public void whenLocked(Runnable action) {
        if (isUnlocked()) {
            shell.form(TEXTS.get("lockFirst", name))
                    .text(TEXTS.get("lockFirst.about"))
                    .confirm(TEXTS.get("lockFirst.do"), () -> lock(action));
        } else {
            action.run();
        }
    }

    @Override
    public void rekey() {
        new NewKeys(shell, this).rekey();
    }

    @Override
    public void showRecoveryKey(Password password) {
        RecoveryKeys.show(shell, this, password);
    }

    ObservableValue<State> state() {
        return state;
    }

    ObservableValue<Sighting> sighting() {
        return sighting;
    }

    ObservableValue<Optional<Unlocked>> unlocked() {
        return unlocked;
    }

    boolean isUnlocked() {
        return state.get() == State.UNLOCKED || state.get() == State.ELSEWHERE;
    }

    void unlock() {
        unlocking.unlock(this, () -> RecoveryKeys.recover(shell, this), now -> {
            unlocked.set(Optional.of(now));
            unlocking.onceLocked(folder, now, () -> unlocked.set(unlocked.get().filter(later -> !later.equals(now))));
        });
    }

    void lock(Runnable done) {
        Locking.Lock lock = unlocked.get()
                .<Locking.Lock>map(own -> own.mount()::lock)
                .orElse(force -> new Mounts(shell.workspace().home()).lock(folder, force));
        Locking.lock(shell, this, lock, () -> {
            unlocked.set(Optional.empty());
            done.run();
        });
    }

    void stopWatching() {
        watching.unsubscribe();
    }

    private State stateNow() {
        Sighting now = sighting.get();
        if (unlocked.get().isPresent()) {
            return State.UNLOCKED;
        } else if (now.isGone()) {
            return State.GONE;
        } else if (now.mountedElsewhere().isPresent()) {
            return State.ELSEWHERE;
        }
        return now.trouble()
                .map(trouble -> trouble.kind() == Trouble.Kind.SYNCING ? State.SYNCING : State.TROUBLED)
                .orElse(State.LOCKED);
    }
}
