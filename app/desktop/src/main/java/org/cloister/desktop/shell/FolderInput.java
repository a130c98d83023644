package org.cloister.desktop.shell;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.SyncFolder;
import org.kordamp.ikonli.feather.Feather;

/** A folder that is typed, browsed for, or picked from the sync folders on this machine. */
public final class FolderInput {
    private static final Texts TEXTS = Texts.of(FolderInput.class);

    private final Path userHome;
    private final TextField path = new TextField();
    private final VBox view;

    public FolderInput(Shell shell, String label) {
        userHome = shell.userHome();
        Button browse =
                Ui.button(TEXTS.get("browse"), () -> shell.chooseFolder(label).ifPresent(this::set));
        view = Ui.labelled(label, path, Ui.row(Ui.growing(path), browse));
    }

    /** For the place of something new. It starts at the first sync folder, or else at the user's home. */
    public static FolderInput amongSyncFolders(Shell shell, String label) {
        FolderInput input = new FolderInput(shell, label);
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

    /** A relative path, or one that starts with a tilde, is taken from the user's home. */
    public Path read() throws CloisterException {
        if (path.getText().isBlank()) {
            throw CloisterException.invalidInput(TEXTS.get("folder.empty"));
        }
        return userHome.resolve(path.getText().replaceFirst("^~(/|$)", "")).normalize();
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
