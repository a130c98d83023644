package org.cloister.desktop.internal.browser;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Selection;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.vault.internal.model.VaultEntry;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A folder's rows as a table. It has cells only for the rows in sight. */
final class FileTable {
    private static final Texts TEXTS = Texts.of(FileTable.class);

    private FileTable() {}

    static TableView<VaultEntry> of(FolderView view) {
        TableView<VaultEntry> table = Ui.styled(Ui.growing(new TableView<>()), Styles.DENSE, "files", "long");
        table.setAccessibleText(TEXTS.get("table"));
        table.setFixedCellSize(32);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        TableColumn<VaultEntry, VaultEntry> name =
                column("name", FolderView.BY_NAME, entry -> Names.printable(FolderView.nameOf(entry)), true);
        TableColumn<VaultEntry, VaultEntry> size = column(
                "size",
                Comparator.comparingLong(VaultEntry::size),
                entry -> entry.type() == VaultEntry.Type.FILE ? Ui.size(entry.size()) : "",
                false);
        TableColumn<VaultEntry, VaultEntry> modified = column(
                "modified", Comparator.comparing(VaultEntry::modified), entry -> Ui.time(entry.modified()), false);

        fix(size, 84);
        fix(modified, 176);
        table.getColumns().setAll(List.of(name, size, modified));
        table.setSortPolicy(_ -> {
            view.sort(Stream.of(name, size, modified)
                    .filter(table.getSortOrder()::contains)
                    .findFirst()
                    .map(FileTable::orderOf)
                    .orElse(FolderView.BY_NAME));
            return true;
        });

        view.rows.subscribe(rows -> {
            if (!rows.equals(table.getItems())) {
                Selection.keep(
                        table.getSelectionModel(),
                        rows,
                        VaultEntry::path,
                        () -> table.getItems().setAll(rows));
            }
        });
        return table;
    }

    private static TableColumn<VaultEntry, VaultEntry> column(
            String key, Comparator<VaultEntry> order, Function<VaultEntry, String> text, boolean hasIcon) {
        TableColumn<VaultEntry, VaultEntry> column = new TableColumn<>(TEXTS.get(key));
        column.setReorderable(false);
        column.setComparator(order);
        column.setCellValueFactory(cell -> new SimpleObjectProperty<>(cell.getValue()));
        column.setCellFactory(_ -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable VaultEntry entry, boolean empty) {
                super.updateItem(entry, empty);
                setText(entry == null ? null : text.apply(entry));
                setGraphic(entry == null || !hasIcon ? null : iconOf(entry));
                setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            }
        });
        return column;
    }

    /** The table's own comparator reads its columns, which only the UI thread may do. */
    private static Comparator<VaultEntry> orderOf(TableColumn<VaultEntry, VaultEntry> column) {
        return column.getSortType() == TableColumn.SortType.DESCENDING
                ? column.getComparator().reversed()
                : column.getComparator();
    }

    private static Node iconOf(VaultEntry entry) {
        return switch (entry.type()) {
            case DIR -> Ui.styled(new FontIcon(Feather.FOLDER), "folder");
            case LINK -> new FontIcon(Feather.LINK);
            case FILE -> new FontIcon(entry.conflictCopyOf() == null ? Feather.FILE : Feather.COPY);
        };
    }

    private static void fix(TableColumn<?, ?> column, int width) {
        column.setMinWidth(width);
        column.setMaxWidth(width);
        column.getStyleClass().add("minor");
    }
}
