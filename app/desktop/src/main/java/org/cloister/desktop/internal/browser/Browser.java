package org.cloister.desktop.internal.browser;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.IntegerBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Opener;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An unlocked vault's files, for where there is no drive or none is wanted. */
public final class Browser {
    private static final Texts TEXTS = Texts.of(Browser.class);

    private final Shell shell;
    private final String vaultName;
    private final Optional<Path> drive;
    private final FolderView view;
    private final FileActions actions;
    private final TableView<VaultEntry> table;
    private final ObjectProperty<List<VaultEntry>> cut = new SimpleObjectProperty<>(List.of());

    public Browser(Shell shell, String vaultName, VaultFiles files, Optional<Path> drive) {
        this.shell = shell;
        this.vaultName = vaultName;
        this.drive = drive;
        view = new FolderView(shell, files);
        actions = new FileActions(shell, files, view);
        table = FileTable.of(view);
    }

    public Page page() {
        Dragging dragging = new Dragging(table, view, actions, this::onDrive);
        table.setRowFactory(_ -> {
            TableRow<VaultEntry> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && !row.isEmpty()) {
                    open(row.getItem());
                }
            });
            dragging.attach(row);
            return row;
        });
        table.setOnKeyPressed(this::press);
        Label placeholder = Ui.muted("");
        placeholder.textProperty().bind(Bindings.createStringBinding(this::placeholder, view.listing, view.trouble));
        table.setPlaceholder(placeholder);
        VBox problems = new VBox();
        problems.managedProperty().bind(Bindings.isNotEmpty(problems.getChildren()));
        view.listing.subscribe(listing -> problems.getChildren().setAll(problemsOf(listing)));
        view.refresh();
        return new Page(Ui.styled(new VBox(8, navigation(dragging), problems, table, tools()), "browser"), () -> {
            view.close();
            actions.close();
        });
    }

    private Node navigation(Dragging dragging) {
        Button up = Ui.iconButton(TEXTS.get("up"), Feather.ARROW_UP, view::up);
        up.disableProperty().bind(view.path.isEqualTo("/"));
        dragging.attachToParent(up);
        Label where = Ui.growing(new Label());
        where.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        where.textProperty()
                .bind(view.path.map(path -> vaultName
                        + (path.equals("/") ? "" : Names.printable(path).replace("/", " › "))));
        TextField filter = new TextField();
        filter.setPromptText(TEXTS.get("filter"));
        filter.setAccessibleText(TEXTS.get("filter"));
        filter.setMinWidth(150);
        filter.setMaxWidth(150);
        filter.textProperty().bindBidirectional(view.filter);
        return Ui.row(up, where, filter, Ui.iconButton(TEXTS.get("refresh"), Feather.REFRESH_CW, view::refresh));
    }

    private Node tools() {
        MenuButton add = new MenuButton(TEXTS.get("add"), new FontIcon(Feather.PLUS));
        add.setPopupSide(Side.TOP);
        add.getItems()
                .setAll(
                        Ui.menuItem(TEXTS.get("add.files"), Feather.FILE_PLUS, this::chooseFiles),
                        Ui.menuItem(
                                TEXTS.get("add.folder"),
                                Feather.FOLDER,
                                () -> shell.chooseFolder(TEXTS.get("add"))
                                        .ifPresent(folder -> actions.put(List.of(folder), view.path.get()))),
                        Ui.menuItem(TEXTS.get("add.new"), Feather.FOLDER_PLUS, actions::newFolder));
        IntegerBinding chosen = Bindings.size(table.getSelectionModel().getSelectedIndices());
        Button save = Ui.iconButton(TEXTS.get("save"), Feather.DOWNLOAD, this::save);
        Button rename = Ui.iconButton(
                TEXTS.get("rename"),
                Feather.EDIT_2,
                () -> actions.rename(selected().getFirst()));
        Button delete = Ui.iconButton(TEXTS.get("delete"), Feather.TRASH_2, () -> actions.delete(selected()));
        Button move = Ui.iconButton(TEXTS.get("cut"), Feather.SCISSORS, () -> cut.set(selected()));
        move.disableProperty().bind(chosen.isEqualTo(0));
        save.disableProperty().bind(chosen.isEqualTo(0));
        rename.disableProperty().bind(chosen.isNotEqualTo(1));
        delete.disableProperty().bind(chosen.isEqualTo(0));
        Label count = Ui.styled(new Label(), "small", Styles.TEXT_MUTED);
        count.textProperty().bind(view.rows.map(rows -> TEXTS.get("count", rows.size())));
        return Ui.row(
                add, save, rename, move, delete, new Spacer(), moving(), Ui.shownWhen(cut.map(List::isEmpty), count));
    }

    /** Moving without dragging: pick the rows, go to the folder, and put them there. */
    private Node moving() {
        Button here = Ui.styled(Ui.button("", this::moveHere), Styles.ACCENT);
        here.textProperty().bind(cut.map(entries -> TEXTS.get("cut.put", entries.size())));
        here.disableProperty().bind(Bindings.createBooleanBinding(() -> !canMoveHere(), cut, view.path));
        Button cancel = Ui.iconButton(TEXTS.get("cut.cancel"), Feather.X, () -> cut.set(List.of()));
        return Ui.shownWhen(cut.map(entries -> !entries.isEmpty()), Ui.row(here, cancel));
    }

    private boolean canMoveHere() {
        return !cut.get().isEmpty()
                && !FolderView.parent(cut.get().getFirst().path()).equals(view.path.get());
    }

    private void moveHere() {
        if (canMoveHere()) {
            actions.move(cut.get(), view.path.get());
            cut.set(List.of());
        }
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case BACK_SPACE -> view.up();
            case F5 -> view.refresh();
            case ENTER -> selected().stream().findFirst().ifPresent(this::open);
            case F2 -> selected().stream().findFirst().ifPresent(actions::rename);
            case DELETE -> selected().stream().findFirst().ifPresent(_ -> actions.delete(selected()));
            case X -> {
                if (key.isShortcutDown()) {
                    cut.set(selected());
                }
            }
            case V -> {
                if (key.isShortcutDown()) {
                    moveHere();
                }
            }
            default -> {}
        }
    }

    /** A link is not followed: another member may have pointed it anywhere. */
    private void open(VaultEntry entry) {
        if (entry.type() == VaultEntry.Type.DIR) {
            view.go(entry.path());
        } else if (entry.linkTarget() != null) {
            actions.form(TEXTS.get("link", FolderView.nameOf(entry)))
                    .text(TEXTS.get("link.about", entry.linkTarget()))
                    .inform();
        } else {
            onDrive(entry).ifPresentOrElse(file -> Opener.open(shell, file), this::save);
        }
    }

    private void save() {
        List<VaultEntry> entries = selected();
        PathInput folder = new PathInput(shell, TEXTS.get("save.into"));
        folder.set(shell.userHome());
        actions.form(TEXTS.get("save"))
                .text(TEXTS.get("save.about"))
                .add(folder.view())
                .<Path>submit(
                        TEXTS.get("save.do"),
                        () -> {
                            Path into = folder.read();
                            return _ -> Files.createDirectories(into);
                        },
                        into -> actions.get(entries, into));
    }

    private void chooseFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(TEXTS.get("add"));
        chooser.setInitialDirectory(shell.userHome().toFile());
        List<File> chosen = chooser.showOpenMultipleDialog(shell.stage());
        if (chosen != null) {
            actions.put(chosen.stream().map(File::toPath).toList(), view.path.get());
        }
    }

    private List<VaultEntry> selected() {
        return List.copyOf(table.getSelectionModel().getSelectedItems());
    }

    /** Empty for a link too: a program that it was dragged to would follow it. */
    private Optional<Path> onDrive(VaultEntry entry) {
        return drive.filter(_ -> entry.linkTarget() == null)
                .map(root -> root.resolve(entry.path().substring(1)));
    }

    private String placeholder() {
        Trouble trouble = view.trouble.get();
        if (trouble != null) {
            return trouble.explanation();
        }
        Listing listing = view.listing.get();
        return TEXTS.get(listing == null ? "reading" : listing.entries().isEmpty() ? "empty" : "noMatch");
    }

    private static List<Node> problemsOf(@Nullable Listing listing) {
        if (listing == null || listing.problems().isEmpty()) {
            return List.of();
        }
        return List.of(Ui.callout(
                Ui.Tone.WARNING,
                TEXTS.get("problems", listing.problems().size()),
                Wording.forWindow(listing.problems().getFirst().message())));
    }
}
