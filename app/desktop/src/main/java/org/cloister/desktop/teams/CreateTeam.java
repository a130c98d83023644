package org.cloister.desktop.teams;

import static org.cloister.desktop.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.shell.FolderInput;
import org.cloister.desktop.shell.Form;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Ui;
import org.cloister.team.Address;
import org.cloister.vault.TeamView;

/** The form that creates a team, in a new folder of its name. */
final class CreateTeam {
    private CreateTeam() {}

    static void start(Shell shell, Consumer<TeamView> created) {
        shell.run(
                TEXTS.get("create"),
                _ -> shell.workspace().engine().isProtected(),
                isProtected -> ask(shell, isProtected, created));
    }

    private static void ask(Shell shell, boolean isProtected, Consumer<TeamView> created) {
        TextField name = new TextField();
        TextField address = new TextField();
        address.setPromptText(TEXTS.get("address.shape"));
        FolderInput parent = FolderInput.amongSyncFolders(shell, TEXTS.get("create.folder"));
        Form form = shell.form(TEXTS.get("create"))
                .add(
                        new VBox(
                                5,
                                Ui.row(
                                        Ui.growing(Ui.labelled(TEXTS.get("create.name"), name)),
                                        Ui.growing(Ui.labelled(TEXTS.get("address"), address))),
                                Ui.styled(Ui.muted(TEXTS.get("create.address.why")), "small")),
                        parent.view());
        Consent consent = new Consent(form, !isProtected, TEXTS.get("consent.create"));
        form.submit(
                TEXTS.get("create.do"),
                () -> {
                    String typed = name.getText().strip();
                    if (typed.isEmpty()) {
                        throw CloisterException.invalidInput(TEXTS.get("create.name.empty"));
                    }
                    Path folder = parent.read().resolve(typed.replaceAll("[/\\\\:*?\"<>|]|^\\.", "_"));
                    Address creator = address.getText().isBlank() ? null : Address.parse(address.getText());
                    boolean agreed = consent.read();
                    return _ -> shell.workspace().teams().create(folder, typed, creator, agreed);
                },
                created);
    }
}
