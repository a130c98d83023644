package org.cloister.desktop.internal.shell;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** Dialogs inside the window, one on another. Only the top one shows, and nothing under it takes input. */
final class Sheets {
    private final StackPane root;
    private final Map<Node, Optional<Node>> focusBefore = new HashMap<>();

    Sheets(StackPane root) {
        this.root = root;
    }

    void open(Node sheet) {
        focusBefore.put(sheet, Optional.ofNullable(root.getScene().getFocusOwner()));
        root.getChildren().add(sheet);
        restack();
    }

    void close(Node sheet) {
        if (root.getChildren().remove(sheet)) {
            restack();
            requireNonNull(focusBefore.remove(sheet)).ifPresent(Node::requestFocus);
        }
    }

    boolean isAnyOpen() {
        return !focusBefore.isEmpty();
    }

    private void restack() {
        for (Node layer : root.getChildren()) {
            boolean isTop = layer.equals(root.getChildren().getLast());
            layer.setDisable(!isTop);
            layer.setVisible(isTop || !focusBefore.containsKey(layer));
        }
    }
}
