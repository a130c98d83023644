package org.cloister.desktop;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.cloister.crypto.TestEngines;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Theme;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;
import org.cloister.vault.internal.usecase.Workspace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.BaseRobot;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Drives the real window, at its smallest size, on the real engine. Controls are found as a person finds them: by their
 * words. With {@code -Dcloister.screenshots=DIR}, {@link #shoot} saves pictures.
 */
public abstract class WindowTest extends FxRobot {
    protected static final Duration PATIENCE = Duration.ofSeconds(90);

    @TempDir
    protected Path scratch;

    private MainWindow window;

    @BeforeAll
    static void startToolkit() throws Exception {
        FxToolkit.registerPrimaryStage();
        WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), () -> {
            Platform.setImplicitExit(false);
            Theme.apply(ColorScheme.LIGHT);
        });
    }

    /** Opens a person's window, after closing any other. Their home folder is {@code scratch/person}. */
    protected void openWindow(String person) throws Exception {
        closeWindow();
        Path home = Files.createDirectories(scratch.resolve(person));
        window = onUi(() -> {
            Stage stage = new Stage();
            MainWindow opened = new MainWindow(stage, profileOf(person), home, TestEngines.USUAL);
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(MainWindow.MIN_WIDTH);
            stage.setHeight(MainWindow.MIN_HEIGHT);
            stage.show();
            return opened;
        });
    }

    @AfterEach
    protected void closeWindow() throws Exception {
        if (window != null) {
            window.close();
            interact(shell().stage()::close);
            window = null;
        }
    }

    protected Shell shell() {
        return window.shell();
    }

    protected Path profileOf(String person) {
        return scratch.resolve(person).resolve(".profile");
    }

    /** A person's use cases without a window, for setting the scene. They agree to everything. */
    protected Workspace workspaceOf(String person) {
        User user = new User() {
            @Override
            public Password profilePassword(boolean isNew) {
                return password(profilePasswordOf(person));
            }

            @Override
            public void confirm(String question) {}

            @Override
            public void notice(String message) {}
        };
        return new Workspace(profileOf(person), TestEngines.USUAL, user, InstantSource.system());
    }

    protected static String profilePasswordOf(String person) {
        return "the profile of " + person;
    }

    protected static Password password(String text) {
        return new Password(text.toCharArray());
    }

    /**
     * Clicks what has exactly this text or accessible name, once it can be clicked. Finding and clicking are one step on
     * the UI thread, so that nothing can move or replace it in between.
     */
    protected void click(String name) {
        await(
                "a control named " + name,
                () -> usable().filter(each -> name.equals(each.getAccessibleText()) || name.equals(textOf(each)))
                        .min(Comparator.comparing(each -> !(each instanceof ButtonBase || each instanceof ComboBox)))
                        .filter(this::clickIfUncovered));
    }

    private boolean clickIfUncovered(Node node) {
        Node target = node;
        for (Node above = node; above != null; above = above.getParent()) {
            if (above.isMouseTransparent()) {
                target = above.getParent();
            }
        }
        BaseRobot robot = robotContext().getBaseRobot();
        robot.moveMouse(centreOf(node));
        boolean isHit = target.isHover();
        if (isHit) {
            robot.pressMouse(MouseButton.PRIMARY);
            robot.releaseMouse(MouseButton.PRIMARY);
        }
        // A pointer that stayed would raise a tooltip, and make a double click of the next one.
        robot.moveMouse(new Point2D(1, 1));
        return isHit;
    }

    /** Replaces the text of the field that has this label or accessible name. */
    protected void fill(String label, String text) {
        await(
                "a field labelled " + label,
                () -> find(label).map(field -> {
                    field.requestFocus();
                    ((TextInputControl) field).setText(text);
                    return field;
                }));
    }

    protected Node control(String label) {
        return await("a field labelled " + label, () -> find(label));
    }

    private Optional<Node> find(String label) {
        return usable().map(node -> node instanceof Label named && label.equals(named.getText())
                        ? named.getLabelFor()
                        : label.equals(node.getAccessibleText()) ? node : null)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Waits for a text that holds these words, and returns all of it. What a dialog covers does not count. */
    protected String see(String words) {
        return await(
                "the words " + words,
                () -> texts().filter(text -> text.contains(words)).findFirst());
    }

    protected void seeNo(String words) {
        await(
                "no more " + words,
                () -> Optional.of(words).filter(_ -> texts().noneMatch(text -> text.contains(words))));
    }

    /** Asks on the UI thread, with the window laid out, until there is an answer. */
    protected <T> T await(String what, Callable<Optional<T>> probe) {
        Instant end = Instant.now().plus(PATIENCE);
        do {
            Optional<T> found = onUi(() -> {
                settle();
                return probe.call();
            });
            if (found.isPresent()) {
                return found.get();
            }
            sleep(25);
        } while (Instant.now().isBefore(end));
        throw new AssertionError("Waited for " + what + ", but the window says " + onUi(() -> texts().toList()));
    }

    protected static <T> T onUi(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), work);
    }

    /** Saves the window as {@code name-light.png} and {@code name-dark.png}, if pictures were asked for. */
    protected void shoot(String name) throws IOException {
        String folder = System.getProperty("cloister.screenshots");
        if (folder == null) {
            return;
        }
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            interact(() -> Theme.apply(scheme));

            Image image = onUi(() -> {
                settle();
                return shell().stage().getScene().snapshot(null);
            });
            int width = (int) image.getWidth();
            int height = (int) image.getHeight();
            int[] pixels = new int[width * height];
            image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
            BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
            picture.setRGB(0, 0, width, height, pixels, 0, width);
            String file = name + "-" + scheme.name().toLowerCase(Locale.ROOT) + ".png";
            ImageIO.write(
                    picture,
                    "png",
                    Files.createDirectories(Path.of(folder)).resolve(file).toFile());
        }
    }

    /** All that is showing and enabled, menus included. */
    protected Stream<Node> usable() {
        return List.copyOf(Window.getWindows()).reversed().stream()
                .flatMap(each -> usableIn(each.getScene().getRoot()));
    }

    private Stream<String> texts() {
        return usable().map(WindowTest::textOf).filter(text -> text != null && !text.isEmpty());
    }

    private static Stream<Node> usableIn(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        }
        List<Node> children = node instanceof Parent parent ? List.copyOf(parent.getChildrenUnmodifiable()) : List.of();
        return Stream.concat(Stream.of(node), children.stream().flatMap(WindowTest::usableIn));
    }

    private static String textOf(Node node) {
        return switch (node) {
            case Labeled labeled -> labeled.getText();
            case PasswordField _ -> null;
            case TextInputControl input -> input.getText();
            default -> null;
        };
    }

    /** Does what the next few frames would, however late they come. A dialog takes several passes. */
    private static void settle() {
        for (Window each : List.copyOf(Window.getWindows())) {
            for (int pass = 0; pass < 3; pass++) {
                each.getScene().getRoot().applyCss();
                each.getScene().getRoot().layout();
            }
        }
    }

    /** Scrolls it into view first. */
    private static Point2D centreOf(Node node) {
        Parent root = node.getScene().getRoot();
        for (Node above = node.getParent(); above != null; above = above.getParent()) {
            if (above instanceof ScrollPane pane) {
                Node content = pane.getContent();
                double middle = content.sceneToLocal(node.localToScene(node.getLayoutBounds()))
                        .getCenterY();
                double view = pane.getViewportBounds().getHeight();
                double hidden = content.getLayoutBounds().getHeight() - view;
                pane.setVvalue(hidden <= 0 ? 0 : Math.clamp((middle - view / 2) / hidden, 0, 1));
                root.layout();
            }
        }
        Bounds bounds = node.localToScreen(node.getLayoutBounds());
        return new Point2D(bounds.getCenterX(), bounds.getCenterY());
    }
}
