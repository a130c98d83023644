package org.cloister.desktop.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import java.io.IOException;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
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
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.junit.jupiter.api.Test;

class BrowserTest extends VaultWindowTest {
    private static final String ODD_NAME =
            "議事録_протокол_محضر of the meeting about the meeting, final, really final (2).txt";

    @Test
    void filesAreDroppedInRenamedSavedAndDeleted() throws Exception {
        Path folder = listedVault(LONG_NAME);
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
        shoot("rename");
        fill("Name", "minutes.txt");
        push(KeyCode.ENTER);
        click("minutes.txt");
        click("Save a copy");
        fill("Save it in", "~/Out");
        shoot("save");
        click("Save");
        see("Saved in ~/Out");
        assertThat(scratch.resolve("owner/Out/minutes.txt")).hasContent("second");

        click("minutes.txt");
        push(KeyCode.SHORTCUT, KeyCode.X);
        click("Photos");
        push(KeyCode.ENTER);
        see(" › Photos");
        see("Move it here");
        shoot("move");
        push(KeyCode.SHORTCUT, KeyCode.V);
        see("2 items");
        click("beach.jpg");
        push(KeyCode.DELETE);
        see("cannot be undone");
        shoot("delete");
        click("Delete");
        see("One item");
        click("Add files");
        click("New folder…");
        fill("Name", "2026");
        shoot("new-folder");
        click("Create");
        see("2 items");
        closeWindow();
        inside(folder, PASSWORD, root -> {
            try (Stream<Path> all = Files.walk(root)) {
                assertThat(all.map(Path::toString))
                        .containsExactlyInAnyOrder("/", "/Photos", "/Photos/2026", "/Photos/minutes.txt");
            }
        });
    }

    @Test
    void changesFromElsewhereAppearUnderTheSelectionAndLockingTakesNamesAway() throws Exception {
        Path folder = listedVault("Synced");
        inside(folder, PASSWORD, root -> {
            Files.writeString(root.resolve("plan"), "mine");
            Files.createSymbolicLink(
                    root.resolve("shortcut"), root.getFileSystem().getPath("/elsewhere"));
        });
        openWindow(OWNER);
        click("Files");
        unlock(PASSWORD);
        click("shortcut");
        push(KeyCode.ENTER);
        see("It points to /elsewhere");
        shoot("link");
        click("Done");

        click("plan");
        inside(folder, PASSWORD, root -> Files.createFile(root.resolve("agenda\u202Efdp.exe")));
        see("agenda\uFFFDfdp.exe");
        push(KeyCode.F2);
        String renamed = onUi(((TextField) control("Name"))::getText);
        assertThat(renamed).isEqualTo("plan");

        new Mounts(profileOf(OWNER)).lock(folder, false);
        see("Unlock the vault to see its files");
        seeNo("plan");
    }

    @Test
    void followingAFolderDoesNotKeepItsVaultFromLockingWhenIdle() throws Exception {
        Path folder = listedVault("Busy elsewhere");
        inside(folder, PASSWORD, root -> Files.createFile(root.resolve("log")));
        MountOptions options = new MountOptions(new MountOptions.Nowhere(), false, Duration.ofSeconds(1));
        try (Workspace workspace = workspaceOf(OWNER);
                OpenVault other = workspace.vaults().open(folder, password(PASSWORD), null, Vaults.Intent.WRITE)) {
            CountDownLatch idle = new CountDownLatch(1);

            try (Mount mount = new Mounts(workspace.home())
                    .mount(
                            folder,
                            options,
                            intent -> workspace.vaults().open(folder, password(PASSWORD), null, intent),
                            _ -> idle.countDown())) {
                Watch<Listing> watch = mount.files().watch("/");
                Instant end = Instant.now().plus(PATIENCE);
                while (!idle.await(20, TimeUnit.MILLISECONDS)) {
                    assertThat(Instant.now()).as("the vault locks").isBefore(end);
                    Files.writeString(other.fileSystem().getPath("/log"), "more", StandardOpenOption.APPEND);
                    try {
                        watch.poll();
                    } catch (IOException | ClosedFileSystemException e) {
                        assertThat(idle.getCount()).as(e.toString()).isZero();
                    }
                }
            }
        }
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
