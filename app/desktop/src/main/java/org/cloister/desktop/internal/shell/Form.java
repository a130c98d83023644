package org.cloister.desktop.internal.shell;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/**
 * A dialog. Enter presses its main button and Escape cancels. While its job runs it shows progress; if that fails it
 * says why and keeps what was typed. Add its parts, then call one of the methods that show it.
 */
public final class Form {
    /** Reads the controls, on the UI thread, and returns the work. It may refuse what was typed. */
    public interface Submission<T> {
        Job<T> read() throws IOException;
    }

    private static final Texts TEXTS = Texts.of(Form.class);

    private final Sheets sheets;
    private final Jobs jobs;
    private final VBox fields = Ui.column();
    private final VBox status = Ui.styled(new VBox(), "status");
    private final Button cancel = Ui.button(TEXTS.get("cancel"), this::cancel);
    private final Button main = Ui.styled(Ui.button("", () -> {}), Styles.ACCENT);
    private final HBox buttons = Ui.styled(Ui.row(new Spacer(), cancel, main), "buttons");
    private final VBox sheet;
    private final StackPane layer;
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private Subscription running = Subscription.EMPTY;
    private Runnable cancelled = () -> {};
    private Subscription closed = Subscription.EMPTY;

    Form(Sheets sheets, Jobs jobs, String title) {
        this.sheets = sheets;
        this.jobs = jobs;
        ScrollPane body = new ScrollPane(Ui.styled(fields, "fields"));
        body.setFitToWidth(true);
        body.setMinHeight(0);
        body.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        // A scroll pane measures wrapped text as if it were one line.
        body.prefViewportHeightProperty().bind(fields.heightProperty());
        Label heading = Ui.styled(new Label(title), "sheet-title");
        heading.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        sheet = Ui.styled(new VBox(heading, body, status, buttons), "sheet");
        sheet.setMaxHeight(Region.USE_PREF_SIZE);
        sheet.setAccessibleRole(AccessibleRole.DIALOG);
        sheet.setAccessibleText(title);
        status.setMinHeight(Region.USE_PREF_SIZE);
        layer = Ui.styled(new StackPane(sheet), "scrim");
        layer.setMinSize(0, 0);
        layer.addEventHandler(KeyEvent.KEY_PRESSED, this::press);
        layer.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getTarget() instanceof CheckBox) {
                press(key); // It would take Enter for itself.
            }
        });
        // A complaint about what was typed goes when that is changed.
        fields.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (!busy.get() && key.getCharacter().chars().anyMatch(typed -> typed >= ' ')) {
                status.getChildren().clear();
            }
        });
        fields.disableProperty().bind(busy);
        main.disableProperty().bind(busy);
    }

    public Form text(String text) {
        return add(Ui.text(text));
    }

    public Form field(String label, Node control) {
        return add(Ui.labelled(label, control));
    }

    public Form add(Node... nodes) {
        fields.getChildren().addAll(nodes);
        return this;
    }

    /** Marks the main button as one that destroys something. */
    public Form dangerous() {
        main.getStyleClass().remove(Styles.ACCENT);
        main.getStyleClass().add(Styles.DANGER);
        return this;
    }

    /** Adds a button on the left that closes this and does something else. */
    public Form alternative(String label, Runnable action) {
        Button button = Ui.styled(Ui.button(label, () -> closeThen(action)), Styles.FLAT, Styles.ACCENT);
        button.disableProperty().bind(busy);
        buttons.getChildren().addFirst(button);
        return this;
    }

    public Form cancelLabel(String label) {
        cancel.setText(label);
        return this;
    }

    public Form onCancel(Runnable action) {
        cancelled = action;
        return this;
    }

    /** For clearing secrets, however the form ends. */
    public Form onClose(Runnable action) {
        closed = closed.and(action::run);
        return this;
    }

    /** Shows it with a button that runs a job. It closes once that succeeds. */
    public <T> void submit(String label, Submission<T> submission, Consumer<T> done) {
        show(label, () -> {
            try {
                start(submission.read(), done, trouble -> {
                    status.getChildren()
                            .setAll(trouble.kind() == Trouble.Kind.CANCELLED ? List.of() : List.of(trouble.view()));
                    focusFirst();
                });
            } catch (IOException | InvalidPathException e) {
                status.getChildren().setAll(Trouble.of(e).view());
            }
        });
    }

    /** Shows it as a question. */
    public void confirm(String label, Runnable agreed) {
        show(label, () -> closeThen(agreed));
    }

    /** Shows it with one button, which closes it. */
    public void inform() {
        inform(TEXTS.get("done"));
    }

    void inform(String label) {
        buttons.getChildren().remove(cancel);
        confirm(label, () -> {});
    }

    public void close() {
        sheets.close(layer);
        closed.unsubscribe();
    }

    <T> void run(Job<T> job, Consumer<T> done, Consumer<Trouble> failed) {
        buttons.getChildren().remove(main);
        sheets.open(layer);
        start(job, done, trouble -> closeThen(() -> failed.accept(trouble)));
    }

    private void show(String label, Runnable action) {
        main.setText(label);
        main.setOnAction(_ -> action.run());
        sheets.open(layer);
        layer.applyCss();
        focusFirst();
    }

    private <T> void start(Job<T> job, Consumer<T> done, Consumer<Trouble> failed) {
        ProgressView progress = new ProgressView();
        status.getChildren().setAll(progress.view());
        busy.set(true);
        sheet.requestFocus();
        running = jobs.start(job, progress::show, result -> closeThen(() -> done.accept(result)), trouble -> {
            busy.set(false);
            cancel.setDisable(false);
            failed.accept(trouble);
        });
    }

    private void cancel() {
        if (busy.get()) {
            cancel.setDisable(true);
            running.unsubscribe();
        } else {
            closeThen(cancelled);
        }
    }

    private void closeThen(Runnable action) {
        close();
        action.run();
    }

    private void press(KeyEvent key) {
        if (key.getCode() == KeyCode.ESCAPE) {
            cancel.fire();
            key.consume();
        } else if (key.getCode() == KeyCode.ENTER && !(key.getTarget() instanceof Button)) {
            main.fire();
            key.consume();
        }
    }

    /** Enter must not destroy anything by a slip. */
    private void focusFirst() {
        firstInput(fields)
                .orElse(main.getStyleClass().contains(Styles.DANGER) ? cancel : main)
                .requestFocus();
    }

    private static Optional<Node> firstInput(Node node) {
        if (!node.isVisible()) {
            return Optional.empty();
        } else if (node instanceof TextInputControl input && input.isEditable()) {
            return Optional.of(input);
        }
        return node instanceof Pane pane
                ? pane.getChildren().stream()
                        .flatMap(child -> firstInput(child).stream())
                        .findFirst()
                : Optional.empty();
    }
}
