package org.cloister.desktop.internal.keys;

import java.io.IOException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.Password;

/** Protecting a vault against rollback, and accepting a backup that has been restored. */
public final class Rollbacks {
    private interface Change {
        void run(Password password) throws IOException;
    }

    private static final Texts TEXTS = Texts.of(Rollbacks.class);

    private final Shell shell;
    private final VaultHandle vault;

    public Rollbacks(Shell shell, VaultHandle vault) {
        this.shell = shell;
        this.vault = vault;
    }

    public void protect() {
        ask("protect", false, password -> shell.workspace().protecting().protect(vault.folder(), password, null, null));
    }

    public void reset() {
        ask("reset", true, password -> shell.workspace().protecting().reset(vault.folder(), password, null, null));
    }

    private void ask(String task, boolean isDangerous, Change change) {
        vault.whenLocked(() -> {
            Form form = shell.form(TEXTS.get(task)).text(TEXTS.get(task + ".about"));
            if (isDangerous) {
                form.dangerous();
            }
            PasswordInput typed = PasswordInput.existing(form, TEXTS.get("password.present"));
            form.submit(
                    TEXTS.get(task + ".do"),
                    () -> {
                        Password password = typed.read();
                        return _ -> {
                            try (password) {
                                change.run(password);
                            }
                            return TEXTS.get(task + ".done", vault.name());
                        };
                    },
                    shell::tell);
        });
    }
}
