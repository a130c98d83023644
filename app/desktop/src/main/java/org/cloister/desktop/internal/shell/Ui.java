package org.cloister.desktop.internal.shell;

import atlantafx.base.theme.Styles;
import java.text.Bidi;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Locale;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The pieces that pages and forms are made of, so that all look alike. A text is never taken for a mnemonic. */
public final class Ui {
    private static final Texts TEXTS = Texts.of(Ui.class);
    private static final String LEFT_TO_RIGHT_MARK = Character.toString(0x200E);

    /** How much a callout matters. */
    public enum Tone {
        INFO(Feather.INFO),
        SUCCESS(Feather.CHECK_CIRCLE),
        WARNING(Feather.ALERT_TRIANGLE),
        DANGER(Feather.ALERT_CIRCLE);

        private final Feather icon;

        Tone(Feather icon) {
            this.icon = icon;
        }
    }

    private Ui() {}

    public static <N extends Node> N styled(N node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    /** Lets a node take the room that is left in its row or column. */
    public static <N extends Region> N growing(N node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        node.setMinWidth(0);
        node.setMaxWidth(Double.MAX_VALUE);
        return node;
    }

    /** While hidden, it takes no room. */
    public static <N extends Node> N shownWhen(ObservableValue<Boolean> condition, N node) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(node.visibleProperty());
        return node;
    }

    /** Text that wraps. It reads from the left even if it starts with a name that reads from the right. */
    public static Label text(String text) {
        boolean isTurned = !new Bidi(text, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
        Label label = new Label(isTurned ? LEFT_TO_RIGHT_MARK + text : text);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Label muted(String text) {
        return styled(text(text), Styles.TEXT_MUTED);
    }

    /** A remark beside what matters more. */
    public static Label hint(String text) {
        return styled(muted(text), "small");
    }

    /** One line, cut short if need be. */
    static Label title(String text) {
        return styled(new Label(text), "page-title");
    }

    public static Label heading(String text) {
        return styled(new Label(text), "heading");
    }

    public static Button button(String text, Runnable action) {
        Button button = new Button(text);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Button button(String text, Ikon icon, Runnable action) {
        Button button = button(text, action);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    /** The name is its tooltip, and what a screen reader says. */
    public static Button iconButton(String name, Ikon icon, Runnable action) {
        Button button = styled(button("", icon, action), Styles.BUTTON_ICON, Styles.FLAT, "quiet");
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name));
        return button;
    }

    /** For a secret, use {@link SecretClipboard}. */
    public static Button copyButton(String text) {
        Button button = button(TEXTS.get("copy"), Feather.COPY, () -> {});
        button.setOnAction(_ -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
            button.setGraphic(new FontIcon(Feather.CHECK));
        });
        return button;
    }

    public static MenuItem menuItem(String text, Ikon icon, Runnable action) {
        MenuItem item = new MenuItem(text, new FontIcon(icon));
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    public static HBox row(Node... children) {
        HBox row = new HBox(8, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    public static VBox column(Node... children) {
        return new VBox(12, children);
    }

    /** A control under its label, which also names it to a screen reader. */
    public static VBox labelled(String name, Node control) {
        return labelled(name, control, control);
    }

    static VBox labelled(String name, Node control, Node holder) {
        Label label = styled(new Label(name), "field-label");
        label.setLabelFor(control);
        return new VBox(5, label, holder);
    }

    /** Rows in a frame, with a line between them. */
    public static VBox card(Node... rows) {
        VBox card = styled(new VBox(), "rows");
        for (Node row : rows) {
            if (!card.getChildren().isEmpty()) {
                card.getChildren().add(styled(new Region(), "rule"));
            }
            card.getChildren().add(row);
        }
        return card;
    }

    /** A row for a {@link #card}: a thing, a sentence about it, and its controls. */
    public static HBox setting(String name, String description, Node... controls) {
        HBox row = styled(row(growing(new VBox(2, text(name), hint(description)))), "setting");
        row.getChildren().addAll(controls);
        return row;
    }

    public static HBox callout(Tone tone, String text) {
        return callout(tone, text(text));
    }

    public static HBox callout(Tone tone, String title, String text) {
        return callout(tone, new VBox(2, styled(text(title), Styles.TEXT_BOLD), text(text)));
    }

    /** A callout with the button that deals with it. */
    public static HBox callout(Tone tone, String title, String text, Button remedy) {
        HBox callout = callout(tone, title, text);
        callout.getChildren().add(remedy);
        return callout;
    }

    /** A page's body: padded, and scrolling if it is too tall. */
    public static ScrollPane scrolling(Node... children) {
        ScrollPane pane = new ScrollPane(styled(column(children), "page"));
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    public static String size(long bytes) {
        int unit = bytes < 1000 ? 0 : Math.min(4, (int) Math.log10((double) bytes) / 3);
        return TEXTS.get("size." + unit, bytes / Math.pow(1000, unit));
    }

    public static String time(Instant time) {
        return DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT)
                .format(time.atZone(ZoneId.systemDefault()));
    }

    private static HBox callout(Tone tone, Region content) {
        HBox box = new HBox(10, styled(new StackPane(new FontIcon(tone.icon)), "mark"), growing(content));
        box.setFillHeight(false);
        return styled(box, "callout", tone.name().toLowerCase(Locale.ROOT));
    }
}
