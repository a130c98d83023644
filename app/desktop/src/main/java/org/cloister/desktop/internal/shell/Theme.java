package org.cloister.desktop.internal.shell;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import javafx.scene.shape.SVGPath;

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

    /** For the title bar and the task bar. */
    public static Image icon() {
        SVGPath shield = new SVGPath();
        shield.setContent("M16 0 L32 6 V20 Q32 33 16 41 Q0 33 0 20 V6 Z");
        shield.setFill(Color.WHITE);
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        Image drawn = new StackPane(new Circle(32, Color.web("#0969da")), shield).snapshot(clear, null);
        // A stage ignores a snapshot, and takes a copy of one.
        return new WritableImage(drawn.getPixelReader(), (int) drawn.getWidth(), (int) drawn.getHeight());
    }

    static String stylesheet() {
        return requireNonNull(Theme.class.getResource("cloister.css")).toExternalForm();
    }
}
