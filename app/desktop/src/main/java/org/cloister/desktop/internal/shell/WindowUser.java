package org.cloister.desktop.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;

/** Answers a use case's questions with dialogs. It is called from jobs, which wait. */
final class WindowUser implements User {
    /** Not an interrupt: a repair goes on past a step that was declined. */
    static final class Declined extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private static final Texts TEXTS = Texts.of(WindowUser.class);

    private final Shell shell;

    WindowUser(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Password profilePassword(boolean isNew) throws IOException {
        return ask(TEXTS.get(isNew ? "profile.new" : "profile.enter"), (form, answer) -> {
            form.text(TEXTS.get(isNew ? "profile.new.why" : "profile.enter.why"));
            String label = TEXTS.get("profile.password");
            PasswordInput input =
                    isNew ? PasswordInput.chosen(shell, form, label) : PasswordInput.existing(form, label);
            form.submit(
                    TEXTS.get("continue"),
                    () -> {
                        Password typed = input.read();
                        return _ -> typed;
                    },
                    answer);
        });
    }

    @Override
    public void confirm(String question) throws IOException {
        this.<Boolean>ask(
                TEXTS.get("confirm"),
                (form, answer) -> form.text(Wording.forWindow(question))
                        .dangerous()
                        .confirm(TEXTS.get("yes"), () -> answer.accept(true)));
    }

    /** Every form that converts a vault says what that means. */
    @Override
    public void confirmConversion(String question) {}

    @Override
    public void notice(String message) {
        Platform.runLater(() -> shell.tell(Wording.forWindow(message)));
    }

    private <T> T ask(String title, BiConsumer<Form, Consumer<T>> question) throws IOException {
        if (Platform.isFxApplicationThread()) {
            throw new IllegalStateException("a use case was called on the UI thread");
        }
        CompletableFuture<Optional<T>> answer = new CompletableFuture<>();
        AtomicReference<Form> shown = new AtomicReference<>();
        Platform.runLater(() -> {
            Form form = shell.form(title).onCancel(() -> answer.complete(Optional.empty()));
            shown.set(form);
            question.accept(form, value -> answer.complete(Optional.of(value)));
        });
        try {
            return answer.get().orElseThrow(Declined::new);
        } catch (InterruptedException | ExecutionException _) {
            Platform.runLater(() -> requireNonNull(shown.get()).close());
            throw new InterruptedIOException();
        }
    }
}
