package org.cloister.desktop.internal.unlock;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.CheckBox;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.vault.internal.usecase.Keychain;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.jspecify.annotations.Nullable;

/** Unlocks vaults, and keeps track of them so that all can be locked. */
public final class Unlocking implements Closeable {
    private static final Texts TEXTS = Texts.of(Unlocking.class);

    private final Shell shell;
    private final Set<Mount> running = ConcurrentHashMap.newKeySet();

    public Unlocking(Shell shell) {
        this.shell = shell;
    }

    /** Tries the keychain; then asks as a member if the vault is shared with this profile, and else for its password. */
    public void unlock(VaultHandle vault, Runnable recover, Consumer<Unlocked> done) {
        record Way(Optional<Unlocked> byKeychain, boolean asMember) {}
        // Nothing may fail after the vault is mounted, or the window would show it as locked.
        Job<Way> find = _ -> {
            Optional<Unlocked> unlocked = byKeychain(vault.folder());
            return new Way(
                    unlocked, unlocked.isEmpty() && shell.workspace().vaults().isSharedWithProfile(vault.folder()));
        };
        shell.run(TEXTS.get("unlock", vault.name()), find, way -> {
            if (way.byKeychain().isPresent()) {
                done.accept(way.byKeychain().get());
            } else if (way.asMember()) {
                shell.form(TEXTS.get("unlock", vault.name()))
                        .text(TEXTS.get("member"))
                        .alternative(TEXTS.get("member.not"), () -> askPassword(vault, recover, done))
                        .submit(TEXTS.get("member.do"), () -> _ -> mountAsMember(vault.folder()), done);
            } else {
                askPassword(vault, recover, done);
            }
        });
    }

    /** Says when a vault has locked, for whatever reason, and tells the user if they were removed. */
    public void onceLocked(Path folder, Unlocked vault, Runnable then) {
        Runnable locked = () -> {
            // No path in the vault stays on the screen.
            shell.retract(notice -> notice.startsWith(noticeOf(folder, "")) && notice.contains("/"));
            then.run();
        };
        Job<Boolean> await = _ -> {
            try {
                vault.mount().await();
            } catch (InterruptedException _) {
                throw new InterruptedIOException();
            }
            return running.remove(vault.mount());
        };
        shell.jobs().start(await, _ -> locked.run(), trouble -> {
            running.remove(vault.mount());
            locked.run();
            shell.report(trouble);
        });
    }

    /** Locks all that this window has unlocked, and asks first if files are open. */
    public void lockAll(Runnable done) {
        Locking.lock(
                shell,
                TEXTS.get("quit"),
                TEXTS.get("quit.force"),
                force -> {
                    for (Mount mount : running) {
                        mount.lock(force);
                    }
                },
                done);
    }

    /** Locks by force. One failure does not keep the others unlocked. */
    @Override
    public void close() throws IOException {
        IOException failure = null;
        for (Mount mount : running) {
            try {
                mount.close();
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void askPassword(VaultHandle vault, Runnable recover, Consumer<Unlocked> done) {
        Form form = shell.form(TEXTS.get("unlock", vault.name())).alternative(TEXTS.get("forgot"), recover);
        PasswordInput typed = PasswordInput.existing(form, TEXTS.get("password"));
        BooleanProperty hasKeychain = new SimpleBooleanProperty();
        CheckBox remember = Ui.shownWhen(hasKeychain, new CheckBox(TEXTS.get("remember")));
        shell.load(_ -> shell.workspace().keychain().isAvailable(), hasKeychain::set);
        form.add(remember)
                .submit(
                        TEXTS.get("unlock.do"),
                        () -> {
                            Password password = typed.read();
                            boolean keep = remember.isSelected();
                            return _ -> {
                                try (password) {
                                    Unlocked unlocked = mount(vault.folder(), password);
                                    if (keep) {
                                        remember(vault.folder(), password);
                                    }
                                    return unlocked;
                                }
                            };
                        },
                        done);
    }

    /** The vault is unlocked by now, so a failure is only told. */
    private void remember(Path folder, Password password) {
        try {
            shell.workspace().keychain().remember(folder, password);
        } catch (IOException | RuntimeException e) {
            tell(Trouble.of(e).explanation());
        }
    }

    private Optional<Unlocked> byKeychain(Path folder) throws IOException {
        Keychain keychain = shell.workspace().keychain();
        try (Password password = keychain.recall(folder).orElse(null)) {
            return password == null ? Optional.empty() : Optional.of(mount(folder, password));
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.WRONG_PASSWORD) {
                throw e;
            }
            keychain.forget(folder);
            return Optional.empty();
        }
    }

    /** The password is asked for each time, and is not kept: otherwise locking would keep nobody out. */
    private Unlocked mountAsMember(Path folder) throws IOException {
        shell.workspace().lockProfile();
        try {
            return mount(folder, null);
        } finally {
            shell.workspace().lockProfile();
        }
    }

    private Unlocked mount(Path folder, @Nullable Password password) throws IOException {
        Workspace workspace = shell.workspace();
        Mounts mounts = new Mounts(workspace.home());
        MountOptions options = mounts.optionsFor(workspace.vaultList().get(folder), this::tell);
        Mount mount = mounts.mount(
                folder,
                options,
                intent -> workspace.vaults().open(folder, password, null, intent),
                notice -> tell(noticeOf(folder, notice)));
        running.add(mount);
        return new Unlocked(mount, options.target());
    }

    private static String noticeOf(Path folder, String notice) {
        return TEXTS.get("notice", requireNonNullElse(folder.getFileName(), folder), notice);
    }

    private void tell(String notice) {
        Platform.runLater(() -> shell.tell(Wording.forWindow(notice)));
    }
}
