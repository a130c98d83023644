package org.cloister.desktop.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import org.cloister.desktop.VaultWindowTest;
import org.cloister.vault.files.VaultEntry;
import org.junit.jupiter.api.Test;

class BrowserTest extends VaultWindowTest {
    private static final String ODD_NAME =
            "議事録_протокол_محضر of the meeting about the meeting, final, really final (2).txt";

    @Test
    void filesAreDroppedInRenamedSavedAndDeleted() throws Exception {
        Path folder = listedVault("Papers");
        Path file = Files.writeString(scratch.resolve(ODD_NAME), "first");
        Path photos = Files.createDirectory(scratch.resolve("Photos"));
        Files.write(photos.resolve("beach.jpg"), new byte[70_000]);
        openWindow(OWNER);
        click("Files");
        unlock(PASSWORD);
        see("Drop files here");
        shoot("browser-empty");
        drop(file, photos);
        see("2 items");
        Files.writeString(file, "second");
        drop(file);
        see("cannot be brought back");
        shoot("replace");
        click("Replace");

        click(ODD_NAME);
        shoot("browser");
        push(KeyCode.F2);
        fill("Name", "Photos");
        push(KeyCode.ENTER);
        see("is here already");
        fill("Name", "minutes.txt");
        push(KeyCode.ENTER);
        click("minutes.txt");
        click("Save a copy");
        fill("Save it in", "~/Out");
        shoot("save");
        click("Save");
        see("Saved in ~/Out");
        assertThat(scratch.resolve("owner/Out/minutes.txt")).hasContent("second");

        click("Photos");
        push(KeyCode.ENTER);
        see("Papers › Photos");
        click("beach.jpg");
        push(KeyCode.DELETE);
        see("cannot be undone");
        shoot("delete");
        click("Delete");
        see("Drop files here");
        click("Add files");
        click("New folder…");
        fill("Name", "2026");
        click("Create");
        see("One item");
        closeWindow();
        inside(folder, PASSWORD, root -> {
            try (Stream<Path> all = Files.walk(root)) {
                assertThat(all.map(Path::toString))
                        .containsExactlyInAnyOrder("/", "/Photos", "/Photos/2026", "/minutes.txt");
            }
        });
    }

    @Test
    void tenThousandFilesTakeOneScreenOfRowsAndAreFilteredOffTheUiThread() throws Exception {
        inside(listedVault("Large"), PASSWORD, root -> {
            for (int number = 0; number < 10_000; number++) {
                Files.createFile(root.resolve("scan-%05d".formatted(number)));
            }
        });
        openWindow(OWNER);
        click("Files");
        unlock(PASSWORD);
        see("10,000 items");
        see("scan-00000");
        TableView<?> table = (TableView<?>) control("Files in this folder");
        interact(() -> table.scrollTo(9_999));
        see("scan-09999");
        shoot("browser-large");
        assertThat(onUi(() -> table.lookupAll(".table-row-cell"))).hasSizeBetween(5, 40);

        TextField filter = (TextField) control("Filter");
        int rowsAsTheKeyStrokeEnds = onUi(() -> {
            filter.setText("SCAN-0004");
            return table.getItems().size();
        });
        assertThat(rowsAsTheKeyStrokeEnds).isEqualTo(10_000);
        see("10 items");
        see("scan-00040");
        interact(() -> sortDownByName(table));
        await(
                "the reverse order",
                () -> Optional.of((VaultEntry) table.getItems().getFirst())
                        .filter(first -> first.path().equals("/scan-00049")));
    }

    private static <T> void sortDownByName(TableView<T> table) {
        TableColumn<T, ?> name = table.getColumns().getFirst();
        name.setSortType(TableColumn.SortType.DESCENDING);
        table.getSortOrder().add(name);
    }

    /** No robot can drag from another program, so this sends the event that the toolkit would. */
    private void drop(Path... files) {
        Node table = control("Files in this folder");
        interact(() -> {
            Dragboard board =
                    DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
            board.setContent(
                    Map.of(DataFormat.FILES, Stream.of(files).map(Path::toFile).toList()));
            table.fireEvent(
                    new DragEvent(DragEvent.DRAG_DROPPED, board, 0, 0, 0, 0, TransferMode.COPY, null, table, null));
        });
    }
}
