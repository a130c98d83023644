package org.cloister.desktop.internal.shell;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.usecase.SyncFolder;
import org.kordamp.ikonli.feather.Feather;

/** A folder or a file that is typed, browsed for, or picked from the sync folders on this machine. */
public final class PathInput {
    private static final Texts TEXTS = Texts.of(PathInput.class);

    private final Path userHome;
    private final TextField path = new TextField();
    private final VBox view;
    private final String whenEmpty;

    /** For a folder. */
    public PathInput(Shell shell, String label) {
        this(shell, label, TEXTS.get("folder.empty"), () -> shell.chooseFolder(label));
    }

    private PathInput(Shell shell, String label, String whenEmpty, Supplier<Optional<Path>> chooser) {
        this.userHome = shell.userHome();
        this.whenEmpty = whenEmpty;
        Button browse = Ui.button(TEXTS.get("browse"), () -> chooser.get().ifPresent(this::set));
        view = Ui.labelled(label, path, Ui.row(Ui.growing(path), browse));
    }

    public static PathInput existingFile(Shell shell, String label) {
        return new PathInput(
                shell, label, TEXTS.get("file.empty"), () -> shell.chooseFile(label, FileChooser::showOpenDialog));
    }

    public static PathInput newFile(Shell shell, String label) {
        return new PathInput(
                shell, label, TEXTS.get("file.empty"), () -> shell.chooseFile(label, FileChooser::showSaveDialog));
    }

    /** For the place of something new. It starts at the first sync folder, or else at the user's home. */
    public static PathInput amongSyncFolders(Shell shell, String label) {
        PathInput input = new PathInput(shell, label);
        shell.load(_ -> SyncFolder.under(input.userHome), input::offer);
        return input;
    }

    public Node view() {
        return view;
    }

    public void set(Path folder) {
        path.setText(folder.toString());
        path.end();
    }

    public boolean isEmpty() {
        return path.getText().isBlank();
    }

    /** A relative path, or one that starts with a tilde, is taken from the user's home. */
    public Path read() throws CloisterException {
        if (isEmpty()) {
            throw CloisterException.invalidInput(whenEmpty);
        }
        return userHome.resolve(path.getText().replaceFirst("^~([/\\\\]|$)", ""))
                .normalize();
    }

    private void offer(List<SyncFolder> found) {
        if (path.getText().isEmpty()) {
            set(found.isEmpty() ? userHome : found.getFirst().path());
        }
        if (!found.isEmpty()) {
            FlowPane choices = new FlowPane(6, 6);
            for (SyncFolder folder : found) {
                choices.getChildren()
                        .add(Ui.styled(
                                Ui.button(Names.printable(folder.name()), Feather.CLOUD, () -> set(folder.path())),
                                Styles.SMALL));
            }
            view.getChildren().add(choices);
        }
    }
}
