package org.cloister.desktop.check;

import java.util.List;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import org.cloister.crypto.Finding;
import org.cloister.desktop.shell.Form;
import org.cloister.desktop.shell.Job;
import org.cloister.desktop.shell.PasswordInput;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Texts;
import org.cloister.desktop.shell.Ui;
import org.cloister.desktop.shell.VaultHandle;
import org.cloister.desktop.shell.Wording;
import org.cloister.vault.Checking;
import org.cloister.vault.Password;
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
        form.add(Ui.styled(Ui.muted(TEXTS.get("repair.about")), "small"))
                .cancelLabel(TEXTS.get("close"))
                .submit(
                        TEXTS.get("repair"),
                        () -> _ -> shell.workspace().checking().repair(vault.folder(), password, null),
                        left -> describe(left).inform());
    }

    private Form describe(Checking.Result result) {
        Form form = shell.form(TEXTS.get("result", vault.name()));
        Ui.Tone tone = switch (result.severity()) {
            case HARMLESS -> Ui.Tone.SUCCESS;
            case UNSETTLED -> Ui.Tone.WARNING;
            case DAMAGED -> Ui.Tone.DANGER;
        };
        form.add(Ui.callout(tone, TEXTS.name("verdict", result.severity())));
        List<String> lines = Stream.concat(
                        result.repairs().stream().map(done -> TEXTS.get("repaired", done)),
                        result.findings().stream().map(Finding::message))
                .toList();
        if (!lines.isEmpty()) {
            ListView<String> list = new ListView<>(FXCollections.observableList(lines));
            list.setCellFactory(_ -> new Line());
            list.setAccessibleText(TEXTS.get("findings"));
            list.setPrefHeight(200);
            form.add(Ui.styled(list, "findings"));
        }
        return form;
    }

    private static @Nullable Password copy(@Nullable Password password) {
        return password == null ? null : password.copy();
    }

    private static final class Line extends ListCell<String> {
        Line() {
            setWrapText(true);
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(String line, boolean empty) {
            super.updateItem(line, empty);
            setText(empty ? null : Wording.forWindow(line));
        }
    }
}
