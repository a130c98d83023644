package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Teams;

/** Joining, in two steps: find the team that has the code, then agree to what it is. */
final class JoinTeam {
    private record Application(Path folder, Code code, Address address, Teams.Invitation team) {}

    private final Shell shell;
    private final Consumer<TeamView> joined;
    private final PathInput folder;
    private final TextField code = Codes.field();
    private final TextField address = new TextField();

    private JoinTeam(Shell shell, Consumer<TeamView> joined) {
        this.shell = shell;
        this.joined = joined;
        this.folder = new PathInput(shell, TEXTS.get("folder"));
        address.setPromptText(TEXTS.get("address.shape"));
    }

    static void start(Shell shell, Consumer<TeamView> joined) {
        new JoinTeam(shell, joined).find();
    }

    /** For a team that the profile knows, and has no device in. */
    static void again(Shell shell, TeamStatus team, Consumer<TeamView> joined) {
        JoinTeam join = new JoinTeam(shell, joined);
        join.folder.set(team.folder());
        join.code.setText(team.code().toString());
        if (team.device() != null) {
            join.address.setText(team.device().address().text());
        }
        join.find();
    }

    private void find() {
        shell.form(TEXTS.get("join"))
                .text(TEXTS.get("join.about"))
                .add(folder.view())
                .field(TEXTS.get("code.team"), code)
                .field(TEXTS.get("address"), address)
                .submit(TEXTS.get("continue"), this::inspection, this::agree);
    }

    private Job<Application> inspection() throws CloisterException {
        Path place = folder.read();
        Code told = Codes.read(code);
        if (address.getText().isBlank()) {
            throw CloisterException.invalidInput(TEXTS.get("address.empty"));
        }
        Address own = Address.parse(address.getText());
        return Codes.checking(
                _ -> new Application(place, told, own, shell.workspace().teams().inspect(place, told)));
    }

    private void agree(Application to) {
        Form form = shell.form(TEXTS.get("join.title", to.team().name()))
                .text(TEXTS.get("join.found", to.address()))
                .alternative(TEXTS.get("back"), this::find);
        if (to.team().certificate() != null) {
            form.add(Ui.card(Certificates.row(to.team().certificate())));
        }
        Consent consent = new Consent(form, !to.team().isProtected(), TEXTS.get("consent.join"));
        form.submit(
                TEXTS.get("join.do"),
                () -> {
                    boolean agreed = consent.read();
                    return _ -> shell.workspace().teams().join(to.folder(), to.address(), to.code(), agreed);
                },
                joined);
    }
}
