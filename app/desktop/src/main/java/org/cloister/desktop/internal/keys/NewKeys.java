package org.cloister.desktop.internal.keys;

import java.io.IOException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Rekeying;
import org.cloister.vault.internal.usecase.VaultMode;

/** Changing a vault's password, its keys or its mode. */
public final class NewKeys {
    private interface Change {
        Rekeying.Result run(Password present, Password.Source next, Job.Meter meter) throws IOException;
    }

    private static final Texts TEXTS = Texts.of(NewKeys.class);

    private final Shell shell;
    private final VaultHandle vault;

    public NewKeys(Shell shell, VaultHandle vault) {
        this.shell = shell;
        this.vault = vault;
    }

    public void changePassword() {
        Form form = shell.form(TEXTS.get("change")).text(TEXTS.get("change.about"));
        PasswordInput typed = PasswordInput.existing(form, TEXTS.get("password.present"));
        PasswordInput chosen = PasswordInput.chosen(shell, form, TEXTS.get("password.new"));
        form.submit(
                TEXTS.get("change"),
                () -> {
                    PasswordChange both = PasswordChange.read(typed, chosen);
                    return _ -> {
                        try (both) {
                            shell.workspace()
                                    .vaults()
                                    .changePassword(vault.folder(), both.present(), both.next()::copy);
                        }
                        shell.workspace().keychain().forget(vault.folder());
                        return TEXTS.get("changed", vault.name());
                    };
                },
                shell::tell);
    }

    public void rekey() {
        ask(
                "rekey",
                true,
                (present, next, meter) ->
                        shell.workspace().rekeying().rekey(vault.folder(), present, null, next, meter));
    }

    public void convert(VaultMode mode) {
        ask("convert." + mode, mode == VaultMode.SGX, converting(mode));
    }

    /** From Cryptomator's format 7. */
    public void upgrade() {
        ask("upgrade", false, converting(VaultMode.V1));
    }

    private Change converting(VaultMode mode) {
        return (present, next, meter) ->
                shell.workspace().rekeying().convert(vault.folder(), present, null, mode, next, meter);
    }

    private void ask(String task, boolean takesNewPassword, Change change) {
        record Changed(Rekeying.Result result, Password password) {}
        vault.whenLocked(() -> {
            Form form = shell.form(TEXTS.get(task)).text(TEXTS.get(task + ".about"));
            if (task.equals("convert." + VaultMode.V1)) {
                form.dangerous(); // It ends all sharing.
            }
            PasswordInput typed = PasswordInput.existing(form, TEXTS.get("password.present"));
            PasswordInput chosen =
                    takesNewPassword ? PasswordInput.chosen(shell, form, TEXTS.get("password.new")) : typed;
            form.<Changed>submit(
                    TEXTS.get(task + ".do"),
                    () -> {
                        PasswordChange both = PasswordChange.read(typed, chosen);
                        return meter -> {
                            try (both) {
                                Rekeying.Result result = change.run(both.present(), both.next()::copy, meter);
                                if (takesNewPassword) {
                                    shell.workspace().keychain().forget(vault.folder());
                                }
                                return new Changed(result, both.next().copy());
                            }
                        };
                    },
                    changed -> report(task, changed.result(), changed.password()));
        });
    }

    private void report(String task, Rekeying.Result result, Password password) {
        shell.tell(TEXTS.get(task + ".done", vault.name()));
        if (!result.lostAndFound().isEmpty()) {
            shell.tell(TEXTS.get("lostAndFound", result.lostAndFound().size()));
        }
        if (result.hasNewRecoveryKey()) {
            vault.showRecoveryKey(password);
        } else {
            password.close();
        }
    }
}
