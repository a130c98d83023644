package org.cloister.desktop;

import java.util.Optional;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.cloister.vault.internal.usecase.WindowPlacement;

/** Where the window is on the screen. */
final class Placement {
    private static final int FIRST_WIDTH = 920;
    private static final int FIRST_HEIGHT = 620;

    private Placement() {}

    static WindowPlacement of(Stage stage) {
        return new WindowPlacement(
                (int) stage.getX(),
                (int) stage.getY(),
                (int) stage.getWidth(),
                (int) stage.getHeight(),
                stage.isMaximized());
    }

    /** A place on a screen that has since been unplugged is not used. */
    static void restore(Stage stage, Optional<WindowPlacement> saved) {
        stage.setWidth(FIRST_WIDTH);
        stage.setHeight(FIRST_HEIGHT);
        saved.ifPresent(last -> {
            if (last.maximized()) {
                stage.setMaximized(true);
            } else if (!Screen.getScreensForRectangle(last.x(), last.y(), MainWindow.MIN_WIDTH, 1)
                    .isEmpty()) {
                stage.setX(last.x());
                stage.setY(last.y());
                stage.setWidth(Math.max(MainWindow.MIN_WIDTH, last.width()));
                stage.setHeight(Math.max(MainWindow.MIN_HEIGHT, last.height()));
            }
        });
    }

    static void raise(Stage stage) {
        stage.setIconified(false);
        stage.toFront();
        stage.requestFocus();
    }
}
