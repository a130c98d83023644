package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Oversight;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Teams;
import org.jspecify.annotations.Nullable;

/** The form that creates a team, in a new folder of its name. Only those who ask are asked about an auditor. */
final class CreateTeam {
    private final Shell shell;
    private final boolean isProtected;
    private final Consumer<TeamView> created;
    private final TextField name = new TextField();
    private final TextField address = new TextField();
    private final PathInput parent;
    private @Nullable Oversight oversight;

    private CreateTeam(Shell shell, boolean isProtected, Consumer<TeamView> created) {
        this.shell = shell;
        this.isProtected = isProtected;
        this.created = created;
        this.parent = PathInput.amongSyncFolders(shell, TEXTS.get("create.folder"));
        address.setPromptText(TEXTS.get("address.shape"));
    }

    static void start(Shell shell, Consumer<TeamView> created) {
        shell.run(
                TEXTS.get("create"),
                _ -> shell.workspace().engine().isProtected(),
                isProtected -> new CreateTeam(shell, isProtected, created).ask());
    }

    private void ask() {
        HBox who = Ui.row(
                Ui.growing(Ui.labelled(TEXTS.get("create.name"), name)),
                Ui.growing(Ui.labelled(TEXTS.get("address"), address)));
        String kind = oversight == null ? "create" : oversight.twoPerson() ? "create.twoPerson" : "create.audited";
        Form form = shell.form(TEXTS.get(kind))
                .add(new VBox(5, who, Ui.hint(TEXTS.get("create.address.why"))), parent.view())
                .alternative(TEXTS.get(oversight == null ? "oversight" : "oversight.change"), this::askAuditor);
        Consent consent = new Consent(form, !isProtected, TEXTS.get("consent.create"));
        form.submit(TEXTS.get("create.do"), () -> creation(consent), created);
    }

    private Job<TeamView> creation(Consent consent) throws CloisterException {
        String typed = name.getText().strip();
        if (typed.isEmpty()) {
            throw CloisterException.invalidInput(TEXTS.get("create.name.empty"));
        }
        Path folder = parent.read().resolve(typed.replaceAll("[/\\\\:*?\"<>|]|^\\.", "_"));
        Address creator = address.getText().isBlank() ? null : Address.parse(address.getText());
        boolean agreed = consent.read();
        Oversight chosen = oversight;
        Teams teams = shell.workspace().teams();
        return _ -> chosen == null
                ? teams.create(folder, typed, creator, agreed)
                : teams.create(folder, typed, creator, chosen, agreed);
    }

    private void askAuditor() {
        TextField key =
                new TextField(oversight == null ? "" : oversight.auditor().toString());
        key.setPromptText(TEXTS.get("oversight.key.shape"));
        CheckBox twoPerson = new CheckBox(TEXTS.get("oversight.twoPerson"));
        twoPerson.setSelected(oversight != null && oversight.twoPerson());
        shell.form(TEXTS.get("oversight.title"))
                .text(TEXTS.get("oversight.about"))
                .add(new VBox(5, Ui.labelled(TEXTS.get("auditor.key"), key), Ui.hint(TEXTS.get("oversight.key.how"))))
                .add(new VBox(5, twoPerson, Ui.hint(TEXTS.get("oversight.twoPerson.why"))))
                .alternative(TEXTS.get("oversight.none"), () -> choose(null))
                .onCancel(this::ask)
                .submit(
                        TEXTS.get("continue"),
                        () -> {
                            Oversight read = new Oversight(AuditorKey.parse(key.getText()), twoPerson.isSelected());
                            return _ -> read;
                        },
                        this::choose);
    }

    private void choose(@Nullable Oversight chosen) {
        oversight = chosen;
        ask();
    }
}
