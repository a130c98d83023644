package org.cloister.desktop.internal.keys;

import atlantafx.base.theme.Styles;
import java.io.File;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.stage.FileChooser;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.RecoveryKey;
import org.kordamp.ikonli.feather.Feather;

/** Showing a vault's recovery key, and using it. */
public final class RecoveryKeys {
    private static final Texts TEXTS = Texts.of(RecoveryKeys.class);

    private RecoveryKeys() {}

    public static void ask(Shell shell, VaultHandle vault) {
        Form form = shell.form(TEXTS.get("key")).text(TEXTS.get("key.ask", vault.name()));
        PasswordInput typed = PasswordInput.existing(form, TEXTS.get("password"));
        form.submit(TEXTS.get("key.show"), () -> keyOf(shell, vault, typed.read()), key -> display(shell, vault, key));
    }

    /** Closes the password. */
    public static void show(Shell shell, VaultHandle vault, Password password) {
        shell.run(TEXTS.get("key"), keyOf(shell, vault, password), key -> display(shell, vault, key));
    }

    public static void recover(Shell shell, VaultHandle vault) {
        TextField words = new TextField();
        Form form = shell.form(TEXTS.get("recover"))
                .text(TEXTS.get("recover.about"))
                .field(TEXTS.get("key"), words)
                .onClose(words::clear);
        PasswordInput chosen = PasswordInput.chosen(shell, form, TEXTS.get("password.new"));
        form.submit(
                TEXTS.get("recover.do"),
                () -> {
                    String text = words.getText();
                    Password next = chosen.read();
                    return _ -> {
                        try (next;
                                RecoveryKey key = RecoveryKey.parse(text)) {
                            shell.workspace().recovery().recover(vault.folder(), key, next::copy);
                        }
                        shell.workspace().keychain().forget(vault.folder());
                        return TEXTS.get("changed", vault.name());
                    };
                },
                shell::tell);
    }

    private static Job<RecoveryKey> keyOf(Shell shell, VaultHandle vault, Password password) {
        return _ -> {
            try (password) {
                return shell.workspace().recovery().keyOf(vault.folder(), password);
            }
        };
    }

    private static void display(Shell shell, VaultHandle vault, RecoveryKey key) {
        Label text = Ui.styled(Ui.growing(Ui.text(key.exposeText().replace('-', ' '))), "code", "well");
        text.setFocusTraversable(true);
        Label saved = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
        Button save = Ui.button(TEXTS.get("key.save"), Feather.DOWNLOAD, () -> save(shell, vault, key, saved));
        shell.form(TEXTS.get("key.keep"))
                .text(TEXTS.get("key.about", vault.name()))
                .add(text, Ui.row(shell.clipboard().copyButton(TEXTS.get("key.copy"), key.exposeText()), save, saved))
                .onClose(key::close)
                .inform();
    }

    private static void save(Shell shell, VaultHandle vault, RecoveryKey key, Label saved) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(TEXTS.get("key.keep"));
        chooser.setInitialDirectory(shell.userHome().toFile());
        chooser.setInitialFileName(TEXTS.get("key.file", vault.name()));
        File file = chooser.showSaveDialog(shell.stage());
        if (file != null) {
            Job<String> write = _ -> {
                key.saveTo(file.toPath());
                return TEXTS.get("key.saved");
            };
            shell.run(TEXTS.get("key"), write, saved::setText);
        }
    }
}
