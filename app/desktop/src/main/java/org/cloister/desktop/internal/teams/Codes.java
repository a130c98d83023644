package org.cloister.desktop.internal.teams;

import static java.util.stream.Collectors.joining;
import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Code;

/** Codes as people pass them on: shown to be copied or read aloud, and typed in. */
final class Codes {
    private Codes() {}

    static Node view(String name, Code code) {
        Label digits = Ui.styled(Ui.growing(new Label(code.toString())), "code", Styles.TEXT_BOLD);
        digits.setAccessibleText(name);
        digits.setAccessibleHelp(spell(code));
        ToggleButton spell = new ToggleButton(TEXTS.get("code.spell"));
        spell.setMinWidth(Region.USE_PREF_SIZE);
        Button copy = Ui.copyButton(code.toString());
        copy.setAccessibleText(TEXTS.get("code.copy", name));
        Label spelled = Ui.shownWhen(spell.selectedProperty(), Ui.text(spell(code)));
        spelled.setLineSpacing(3);
        return Ui.card(Ui.styled(new VBox(Ui.row(digits, spell, copy), spelled), "setting"));
    }

    static TextField field() {
        TextField field = Ui.styled(new TextField(), "code");
        field.setPromptText(TEXTS.get("code.shape"));
        return field;
    }

    static Code read(TextField field) throws CloisterException {
        if (field.getText().isBlank()) {
            throw CloisterException.invalidInput(TEXTS.get("code.empty"));
        }
        return Code.parse(field.getText());
    }

    /** A code or a measurement that matches nothing is refused as damage, whose usual remedy, a backup, would mislead here. */
    static <T> Job<T> checking(Job<T> job) {
        return meter -> {
            try {
                return job.run(meter);
            } catch (CloisterException e) {
                throw e.reason() == CloisterException.Reason.DAMAGED
                        ? new CloisterException(CloisterException.Reason.INVALID_INPUT, e.getMessage(), e)
                        : e;
            }
        };
    }

    /** A line for each group of five, in the radio alphabet. */
    private static String spell(Code code) {
        List<String> alphabet = List.of(TEXTS.get("code.alphabet").split(" "));
        return Stream.of(code.toString().split("-"))
                .map(group -> group.chars()
                        .mapToObj(digit -> digit < 'A' ? Character.toString(digit) : alphabet.get(digit - 'A'))
                        .collect(joining(" · ")))
                .collect(joining("\n"));
    }
}
