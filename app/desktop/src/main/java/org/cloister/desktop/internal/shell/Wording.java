package org.cloister.desktop.internal.shell;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The use cases word their advice for the command line. This names the window's buttons instead. It replaces only the
 * exact phrases and commands in {@code wording.properties}, so that names in a message stay as they are.
 */
public final class Wording {
    private static final Texts TEXTS = Texts.of(Wording.class);
    private static final ResourceBundle TABLE = ResourceBundle.getBundle(Wording.class.getPackageName() + ".wording");
    private static final Pattern COMMAND = Pattern.compile("(?:\\b([Rr])un )?`cloister ([a-z0-9 -]+)`");

    private static final Pattern OPTION = Pattern.compile("[ (]--[a-z]");

    /** Each phrase, and what stands for it. */
    static final List<Map.Entry<String, String>> PHRASES = TABLE.keySet().stream()
            .filter(key -> key.startsWith("phrase."))
            .map(key -> TABLE.getString(key).split("\\|", -1))
            .map(sides -> Map.entry(sides[1], sides[2]))
            .sorted(Comparator.comparingInt(phrase -> -phrase.getKey().length()))
            .toList();

    private Wording() {}

    /** The result is {@linkplain Names#printable printable}. What has no button is said to need a terminal. */
    public static String forWindow(String message) {
        String text = message;
        for (Map.Entry<String, String> phrase : PHRASES) {
            text = text.replace(phrase.getKey(), phrase.getValue());
        }
        if (OPTION.matcher(COMMAND.matcher(text).replaceAll("")).find()) {
            text = text + " " + TEXTS.get("terminal.option");
        }
        return Names.printable(COMMAND.matcher(text).replaceAll(found -> {
            String key = "command." + found.group(2).replaceAll("[ -]+", ".");
            String verb = found.group(1) == null ? "verb.none" : "verb." + found.group(1);
            return Matcher.quoteReplacement(
                    TABLE.containsKey(key)
                            ? TEXTS.get(verb, TABLE.getString(key))
                            : TEXTS.get("terminal", found.group()));
        }));
    }
}
