package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import javafx.scene.control.CheckBox;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Ui;

/** What it means that a team is unprotected, and the user's agreement to that (R2). */
final class Consent {
    private final CheckBox agreed = new CheckBox(TEXTS.get("consent"));
    private final boolean isNeeded;

    /** Adds itself to the form, if it is needed. */
    Consent(Form form, boolean isNeeded, String explanation) {
        this.isNeeded = isNeeded;
        if (isNeeded) {
            form.add(Ui.callout(Ui.Tone.WARNING, TEXTS.get("consent.title"), explanation), agreed);
        }
    }

    /** Whether it was given. Refuses if it is needed and was not. */
    boolean read() throws CloisterException {
        if (isNeeded && !agreed.isSelected()) {
            throw CloisterException.invalidInput(TEXTS.get("consent.missing"));
        }
        return agreed.isSelected();
    }
}
