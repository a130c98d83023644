package org.cloister.desktop.internal.shell;

import java.io.File;
import java.util.regex.Pattern;
import javafx.scene.control.TextField;
import org.cloister.crypto.CloisterException;

/** What is typed as the name of one file or folder. */
public final class Names {
    private static final Texts TEXTS = Texts.of(Names.class);
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private Names() {}

    /** Refuses what would lead to another folder. */
    public static String read(TextField field) throws CloisterException {
        String name = field.getText().strip();
        if (name.isEmpty()) {
            throw CloisterException.invalidInput(TEXTS.get("name.empty"));
        } else if (name.contains("/") || name.contains(File.separator) || name.equals(".") || name.equals("..")) {
            throw CloisterException.invalidInput(TEXTS.get("name.path"));
        }
        return name;
    }

    /** A name from storage on one line, with nothing in it that could hide or reorder the rest. */
    public static String printable(String name) {
        return UNPRINTABLE.matcher(name).replaceAll("\uFFFD");
    }
}
