package org.cloister.desktop.internal.shell;

import atlantafx.base.theme.Styles;
import java.util.Arrays;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.PasswordStrength;
import org.jspecify.annotations.Nullable;

/** A field for a password that exists, or two and a strength meter for one that is being chosen. */
public final class PasswordInput {
    private static final Texts TEXTS = Texts.of(PasswordInput.class);

    private final PasswordField first = new PasswordField();
    private final @Nullable PasswordField second;
    private final VBox view;
    private boolean isRating;

    private PasswordInput(String label, @Nullable PasswordField second) {
        this.second = second;
        this.view = Ui.labelled(label, first);
    }

    /** Adds it to the form, which clears it on closing. */
    public static PasswordInput existing(Form form, String label) {
        PasswordInput input = new PasswordInput(label, null);
        form.add(input.view).onClose(input.first::clear);
        return input;
    }

    /** Adds it to the form, which clears it on closing. */
    public static PasswordInput chosen(Shell shell, Form form, String label) {
        PasswordField again = new PasswordField();
        PasswordInput input = new PasswordInput(label, again);
        Label verdict = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
        ProgressBar meter = Ui.styled(new ProgressBar(0), Styles.SMALL, "strength");
        meter.setAccessibleText(TEXTS.get("strength"));
        input.first.lengthProperty().subscribe(_ -> input.rate(shell.jobs(), meter, verdict));
        HBox both = Ui.row(Ui.growing(input.view), Ui.growing(Ui.labelled(TEXTS.get("password.again"), again)));
        form.add(new VBox(6, both, Ui.row(meter, verdict)))
                .onClose(input.first::clear)
                .onClose(again::clear);
        return input;
    }

    /** What is typed now. The caller closes it. */
    public Password read() throws CloisterException {
        if (first.getLength() == 0) {
            throw CloisterException.invalidInput(TEXTS.get("password.empty"));
        } else if (second != null && CharSequence.compare(first.getCharacters(), second.getCharacters()) != 0) {
            throw CloisterException.invalidInput(TEXTS.get("password.differ"));
        }
        return typed();
    }

    private Password typed() {
        char[] chars = new char[first.getLength()];
        first.getCharacters().getChars(0, chars.length, chars, 0);
        Password password = new Password(chars);
        Arrays.fill(chars, '\0');
        return password;
    }

    /** One rating at a time; what is typed meanwhile is rated next. */
    private void rate(Jobs jobs, ProgressBar meter, Label verdict) {
        int length = first.getLength();
        if (length == 0) {
            meter.setProgress(0);
            verdict.setText(TEXTS.get("strength.none"));
        } else if (!isRating) {
            isRating = true;
            Password password = typed();
            jobs.start(
                    _ -> {
                        try (password) {
                            return PasswordStrength.of(password);
                        }
                    },
                    strength -> {
                        isRating = false;
                        show(strength, meter);
                        verdict.setText(TEXTS.name("strength", strength));
                        if (first.getLength() != length) {
                            rate(jobs, meter, verdict);
                        }
                    },
                    _ -> isRating = false);
        }
    }

    private static void show(PasswordStrength strength, ProgressBar meter) {
        List<PasswordStrength> scale = List.of(PasswordStrength.values());
        meter.setProgress((scale.indexOf(strength) + 1.0) / scale.size());
        meter.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("weak"), strength.compareTo(PasswordStrength.FAIR) < 0);
        meter.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("good"), strength.compareTo(PasswordStrength.FAIR) > 0);
    }
}
