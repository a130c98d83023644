package org.cloister.desktop.internal.teams;

import static java.util.Objects.requireNonNullElse;
import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.lists.MemberList;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** People who are typed, pasted or imported. A file, or a paste too long to lay out, is named and not shown. */
final class PeopleInput {
    private static final int MOST_SHOWN = 20_000;

    private record Attached(String name, Job<MemberList> reading) {}

    private final ObjectProperty<Optional<Attached>> attached = new SimpleObjectProperty<>(Optional.empty());
    private final TextArea typed = new TextArea() {
        @Override
        public void paste() {
            String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
            if (text.length() > MOST_SHOWN) {
                String all = getText() + (getLength() == 0 ? "" : "\n") + text;
                attached.set(Optional.of(new Attached(TEXTS.get("input.pasted"), parsing(all))));
            } else {
                super.paste();
            }
        }
    };
    private final VBox view;

    PeopleInput(Shell shell) {
        typed.setPrefRowCount(5);
        typed.setWrapText(true);
        typed.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB) {
                key.consume();
                typed.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            }
        });
        Button choose = Ui.button(TEXTS.get("input.import"), Feather.FILE_TEXT, () -> choose(shell));
        VBox typing = new VBox(
                8, Ui.labelled(TEXTS.get("input"), typed), Ui.row(Ui.growing(Ui.hint(TEXTS.get("input.how"))), choose));
        Label name = Ui.growing(new Label());
        name.textProperty().bind(attached.map(found -> found.map(Attached::name).orElse("")));
        Button detach = Ui.iconButton(TEXTS.get("input.detach"), Feather.X, () -> attached.set(Optional.empty()));
        VBox named = Ui.card(Ui.styled(Ui.row(new FontIcon(Feather.FILE_TEXT), name, detach), "setting"));
        view = new VBox(
                Ui.shownWhen(attached.map(Optional::isEmpty), typing),
                Ui.shownWhen(attached.map(Optional::isPresent), named));
    }

    Node view() {
        return view;
    }

    void attach(Path file) {
        attached.set(Optional.of(
                new Attached(Names.printable(String.valueOf(file.getFileName())), _ -> MemberList.read(file))));
    }

    /** The job that reads the people, unless nobody is named. */
    Optional<Job<MemberList>> read() {
        String text = typed.getText();
        return attached.get()
                .map(Attached::reading)
                .or(() -> text.isBlank() ? Optional.empty() : Optional.of(parsing(text)));
    }

    private void choose(Shell shell) {
        shell.chooseFile(TEXTS.get("input.import.title"), FileChooser::showOpenDialog)
                .ifPresent(this::attach);
    }

    private static Job<MemberList> parsing(String text) {
        return _ -> MemberList.parse(text, TEXTS.get("input.name"));
    }
}
