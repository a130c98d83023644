package org.cloister.desktop.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The use cases word their advice for the command line. This names the window's buttons instead. */
public final class Wording {
    private static final Texts TEXTS = Texts.of(Wording.class);
    private static final Pattern COMMAND = Pattern.compile("(?:\\b([Rr])un )?`cloister ([a-z0-9 -]+)`");
    private static final String OPTION = "--(?:allow-unprotected|password-file|owner|team|engine|force|webdav)\\b";
    private static final Pattern ASIDE = Pattern.compile(" \\(" + OPTION + "[^)]*\\)|, or [^.,]*" + OPTION + "[^.]*");
    private static final Pattern SENTENCE = Pattern.compile("(?<=\\.) [^.]*" + OPTION + "[^.]*\\.");

    private Wording() {}

    public static String forWindow(String message) {
        String named = COMMAND.matcher(message).replaceAll(command -> {
            String key = "command." + command.group(2).replaceAll("[ -]+", ".");
            String verb = command.group(1) == null ? "verb.none" : "verb." + command.group(1);
            return Matcher.quoteReplacement(TEXTS.has(key) ? TEXTS.get(verb, TEXTS.get(key)) : command.group());
        });
        return SENTENCE.matcher(ASIDE.matcher(named).replaceAll("")).replaceAll("");
    }
}
