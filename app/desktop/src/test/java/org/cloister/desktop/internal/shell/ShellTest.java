package org.cloister.desktop.internal.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javafx.scene.input.KeyCode;
import org.cloister.desktop.WindowTest;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.PasswordStrength;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShellTest extends WindowTest {
    @BeforeEach
    void open() throws Exception {
        openWindow("owner");
    }

    @Test
    void saysWhatTheEngineProtects() throws Exception {
        click(see(" engine"));
        assertThat(see("ordinary memory")).contains("unlocked");
        shoot("engine");
        click("Done");
        see("Welcome to Cloister");
    }

    @Test
    void aJobShowsProgressAndIsCancelledByEscape() throws Exception {
        CompletableFuture<Trouble> outcome = new CompletableFuture<>();
        Job<Boolean> endless = meter -> {
            meter.accept(new Progress(1_500_000, 4_000_000, 3, 8));
            try {
                new CountDownLatch(1).await();
                return true;
            } catch (InterruptedException _) {
                throw new InterruptedIOException();
            }
        };
        interact(() -> shell().run("Copying", endless, _ -> {}, outcome::complete));
        see("3 of 8 files, 1.5 MB of 4 MB");
        shoot("progress");
        push(KeyCode.ESCAPE);
        see("Welcome to Cloister");
        assertThat(outcome.get().kind()).isEqualTo(Trouble.Kind.CANCELLED);
    }

    @Test
    void aJobWaitsForANewProfilePassword() throws Exception {
        CompletableFuture<Password> answer = new CompletableFuture<>();
        interact(() -> shell().run("Joining", _ -> new WindowUser(shell()).profilePassword(true), answer::complete));
        fill("Profile password", "password");
        see("Very weak");
        fill("Once more", "passwort");
        push(KeyCode.ENTER);
        see("The two passwords differ");
        shoot("profile-password");
        assertThat(answer).isNotDone();
        fill("Once more", "password");
        click("Continue");
        see("Welcome to Cloister");
        assertThat(PasswordStrength.of(answer.get())).isEqualTo(PasswordStrength.VERY_WEAK);
    }
}
