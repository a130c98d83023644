package org.cloister.desktop.internal.shell;

import java.util.List;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;

/** What a use case has to tell, in a dialog: a few sentences as they are, and many in a list that scrolls. */
public final class Sentences {
    private static final int MOST_LAID_OUT = 4;

    private Sentences() {}

    /** Adds nothing if there are none. They are {@linkplain Wording reworded} here. */
    public static void addTo(Form form, String name, List<String> sentences) {
        if (sentences.size() > MOST_LAID_OUT) {
            ListView<String> list = new ListView<>(FXCollections.observableList(sentences));
            list.setCellFactory(_ -> new Line());
            list.setAccessibleText(name);
            list.setPrefHeight(200);
            form.add(Ui.styled(list, "findings"));
        } else if (!sentences.isEmpty()) {
            form.add(Ui.card(sentences.stream()
                    .map(each -> Ui.styled(Ui.text(Wording.forWindow(each)), "setting"))
                    .toArray(Node[]::new)));
        }
    }

    private static final class Line extends ListCell<String> {
        Line() {
            setWrapText(true);
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(String line, boolean empty) {
            super.updateItem(line, empty);
            setText(empty ? null : Wording.forWindow(line));
        }
    }
}
