package org.cloister.desktop.internal.sharing;

import java.io.IOException;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.keys.PasswordChange;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Sharing;
import org.cloister.vault.internal.usecase.VaultMode;

/** The last step of sharing: prove that the vault is yours, and give it a new password if it has to be converted. */
final class OwnerStep {
    /** Shares the vault with whoever was chosen. */
    interface Share {
        Sharing.Shared run(Password password, Password.Source next, Job.Meter meter) throws IOException;
    }

    private static final Texts TEXTS = Texts.of(OwnerStep.class);

    private final Shell shell;
    private final VaultHandle vault;
    private final String readers;
    private final Share share;

    OwnerStep(Shell shell, VaultHandle vault, String readers, Share share) {
        this.shell = shell;
        this.vault = vault;
        this.readers = readers;
        this.share = share;
    }

    void start(VaultMode mode) {
        if (mode == VaultMode.V1) {
            vault.whenLocked(this::convertAndShare);
        } else {
            share();
        }
    }

    private void share() {
        Form form = passwordForm().text(TEXTS.get("share.owner"));
        PasswordInput password = PasswordInput.existing(form, TEXTS.get("password"));
        form.submit(
                TEXTS.get("share.do"),
                () -> {
                    Password typed = password.read();
                    Password.Source none = () -> {
                        throw CloisterException.invalidInput(TEXTS.get("share.changed"));
                    };
                    return meter -> {
                        try (typed) {
                            return share.run(typed, none, meter);
                        }
                    };
                },
                this::tell);
    }

    private void convertAndShare() {
        record Converted(Sharing.Shared shared, Password password) {}

        Form form = passwordForm().text(TEXTS.get("share.converts"));
        PasswordInput password = PasswordInput.existing(form, TEXTS.get("password"));
        PasswordInput chosen = PasswordInput.chosen(shell, form, TEXTS.get("password.new"));
        form.submit(
                TEXTS.get("share.do"),
                () -> {
                    PasswordChange both = PasswordChange.read(password, chosen);
                    return meter -> {
                        try (both) {
                            Sharing.Shared shared = share.run(both.present(), both.next()::copy, meter);
                            shell.workspace().keychain().forget(vault.folder());
                            return new Converted(shared, both.next().copy());
                        }
                    };
                },
                done -> {
                    tell(done.shared());
                    vault.showRecoveryKey(done.password());
                });
    }

    private Form passwordForm() {
        return shell.form(TEXTS.get("share.with", readers));
    }

    /** A new share shows on the page by itself. */
    private void tell(Sharing.Shared shared) {
        if (!shared.isNew()) {
            shell.tell(TEXTS.get("shared.already", shared.name()));
        }
    }
}
