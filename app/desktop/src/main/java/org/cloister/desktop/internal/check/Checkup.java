package org.cloister.desktop.internal.check;

import java.util.stream.Stream;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Sentences;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.Checking;
import org.cloister.vault.internal.usecase.Password;
import org.jspecify.annotations.Nullable;

/** Checking a vault, and repairing what the check finds. */
public final class Checkup {
    private static final Texts TEXTS = Texts.of(Checkup.class);

    /** The password is null for a member. It is kept for a repair. */
    private record Outcome(Checking.Result result, @Nullable Password password) {}

    private final Shell shell;
    private final VaultHandle vault;

    public Checkup(Shell shell, VaultHandle vault) {
        this.shell = shell;
        this.vault = vault;
    }

    public void start() {
        Form form = shell.form(TEXTS.get("check", vault.name())).text(TEXTS.get("about"));
        PasswordInput typed = PasswordInput.existing(form, TEXTS.get("password"));
        if (vault.info().getValue().map(info -> !info.shares().isEmpty()).orElse(false)) {
            form.alternative(
                    TEXTS.get("member"), () -> shell.run(TEXTS.get("check", vault.name()), check(null), this::show));
        }
        form.submit(TEXTS.get("check.do"), () -> check(typed.read()), this::show);
    }

    private Job<Outcome> check(@Nullable Password password) {
        return _ -> {
            try (password) {
                return new Outcome(shell.workspace().checking().check(vault.folder(), password, null), copy(password));
            }
        };
    }

    private void show(Outcome outcome) {
        Password password = outcome.password();
        Form form = describe(outcome.result());
        if (password != null) {
            form.onClose(password::close);
        }
        if (outcome.result().findings().isEmpty()) {
            form.inform();
            return;
        }
        form.add(Ui.hint(TEXTS.get("repair.about")))
                .cancelLabel(TEXTS.get("close"))
                .submit(
                        TEXTS.get("repair"),
                        () -> _ -> shell.workspace().checking().repair(vault.folder(), password, null),
                        left -> describe(left).inform());
    }

    private Form describe(Checking.Result result) {
        return describe(shell.form(TEXTS.get("result", vault.name())), "verdict", result);
    }

    /** The verdicts are the strings under that prefix. */
    static Form describe(Form form, String verdicts, Checking.Result result) {
        Ui.Tone tone = switch (result.severity()) {
            case HARMLESS -> Ui.Tone.SUCCESS;
            case UNSETTLED -> Ui.Tone.WARNING;
            case DAMAGED -> Ui.Tone.DANGER;
        };
        form.add(Ui.callout(tone, TEXTS.name(verdicts, result.severity())));
        Sentences.addTo(
                form,
                TEXTS.get("findings"),
                Stream.concat(
                                result.repairs().stream().map(done -> TEXTS.get("repaired", done)),
                                result.findings().stream().map(Finding::message))
                        .toList());
        return form;
    }

    private static @Nullable Password copy(@Nullable Password password) {
        return password == null ? null : password.copy();
    }
}
