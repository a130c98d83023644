package org.cloister.desktop.internal.shell;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.stream.Stream;

/** One package's strings, from the {@code strings.properties} beside it. Patterns are {@link MessageFormat}'s. */
public final class Texts {
    private final ResourceBundle bundle;

    private Texts(ResourceBundle bundle) {
        this.bundle = bundle;
    }

    public static Texts of(Class<?> user) {
        return new Texts(ResourceBundle.getBundle(user.getPackageName() + ".strings"));
    }

    /** Arguments may come from storage, so they are made {@linkplain Names#printable printable}. */
    public String get(String key, Object... arguments) {
        return MessageFormat.format(
                bundle.getString(key),
                Stream.of(arguments)
                        .map(each -> each instanceof Number ? each : Names.printable(each.toString()))
                        .toArray());
    }

    /** The string {@code prefix.constant}, with the constant's name in lower case. */
    public String name(String prefix, Enum<?> constant) {
        return get(prefix + "." + constant.name().toLowerCase(Locale.ROOT));
    }
}
