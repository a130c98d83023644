package org.cloister.desktop.internal.browser;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.DataFormat;
import javafx.scene.input.TransferMode;
import org.cloister.vault.internal.model.VaultEntry;

/**
 * Files dropped from outside are copied in, and rows dropped on a folder move there. Rows can be dragged out only by way
 * of the drive, since cleartext is never written to a temporary file.
 */
final class Dragging {
    private static final DataFormat ROWS = new DataFormat("application/x-cloister-rows");

    private final TableView<VaultEntry> table;
    private final FolderView view;
    private final FileActions actions;
    private final Function<VaultEntry, Optional<Path>> onDrive;
    private List<VaultEntry> dragged = List.of();

    Dragging(
            TableView<VaultEntry> table,
            FolderView view,
            FileActions actions,
            Function<VaultEntry, Optional<Path>> onDrive) {
        this.table = table;
        this.view = view;
        this.actions = actions;
        this.onDrive = onDrive;
        accept(table, () -> dragged.isEmpty() ? Optional.of(view.path.get()) : Optional.empty());
        table.setOnDragDone(_ -> dragged = List.of());
    }

    void attach(TableRow<VaultEntry> row) {
        row.setOnDragDetected(_ -> {
            if (!row.isEmpty()) {
                dragged = List.copyOf(table.getSelectionModel().getSelectedItems());
                ClipboardContent content = new ClipboardContent();
                content.put(ROWS, "");
                List<File> files = dragged.stream()
                        .flatMap(entry -> onDrive.apply(entry).stream())
                        .map(Path::toFile)
                        .toList();
                if (!files.isEmpty()) {
                    content.putFiles(files);
                }
                row.startDragAndDrop(TransferMode.COPY).setContent(content);
            }
        });
        accept(
                row,
                () -> Optional.ofNullable(row.getItem())
                        .filter(entry -> entry.type() == VaultEntry.Type.DIR && !dragged.contains(entry))
                        .map(VaultEntry::path));
    }

    /** Lets rows be moved out of their folder. */
    void attachToParent(Node up) {
        accept(up, () -> Optional.of(FolderView.parent(view.path.get())));
    }

    private void accept(Node target, Supplier<Optional<String>> folder) {
        PseudoClass receiving = PseudoClass.getPseudoClass("receiving");
        target.setOnDragOver(drag -> {
            if (folder.get().isPresent()
                    && (!dragged.isEmpty() || drag.getDragboard().hasFiles())) {
                drag.acceptTransferModes(TransferMode.COPY);
                target.pseudoClassStateChanged(receiving, true);
                drag.consume();
            }
        });
        target.setOnDragExited(_ -> target.pseudoClassStateChanged(receiving, false));
        target.setOnDragDropped(drag -> folder.get().ifPresent(into -> {
            if (dragged.isEmpty()) {
                actions.put(
                        drag.getDragboard().getFiles().stream()
                                .map(File::toPath)
                                .toList(),
                        into);
            } else {
                actions.move(dragged, into);
            }
            drag.setDropCompleted(true);
            drag.consume();
        }));
    }
}
