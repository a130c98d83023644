package org.cloister.desktop.shell;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;

/** Light or dark, for every window. */
public final class Theme {
    private Theme() {}

    public static void followSystem() {
        Platform.getPreferences().colorSchemeProperty().subscribe(Theme::apply);
    }

    public static void apply(ColorScheme scheme) {
        Application.setUserAgentStylesheet(
                (scheme == ColorScheme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }

    static String stylesheet() {
        return requireNonNull(Theme.class.getResource("cloister.css")).toExternalForm();
    }
}
