package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.TeamView;
import org.kordamp.ikonli.feather.Feather;

/** Becoming a team's separate auditor: giving one's key before it is created, and taking it up afterwards. */
final class AuditTeam {
    private AuditTeam() {}

    static void start(Shell shell, Consumer<TeamView> audited) {
        PathInput folder = new PathInput(shell, TEXTS.get("folder"));
        TextField code = Codes.field();
        Button key = Ui.button(TEXTS.get("audit.key"), Feather.KEY, () -> showKey(shell));
        shell.form(TEXTS.get("audit"))
                .text(TEXTS.get("audit.first"))
                .add(key)
                .text(TEXTS.get("audit.then"))
                .add(folder.view())
                .field(TEXTS.get("code.team"), code)
                .submit(
                        TEXTS.get("audit.do"),
                        () -> {
                            Path place = folder.read();
                            Code told = Codes.read(code);
                            return Codes.checking(_ -> shell.workspace().teams().audit(place, told));
                        },
                        audited);
    }

    static Node view(AuditorKey key) {
        Label text = Ui.styled(Ui.growing(Ui.text(key.toString().replace('-', ' '))), "code"); // It wraps at spaces.
        text.setAccessibleText(TEXTS.get("auditor.key"));
        return Ui.card(Ui.styled(Ui.row(text, Ui.copyButton(key.toString())), "setting"));
    }

    private static void showKey(Shell shell) {
        shell.run(
                TEXTS.get("audit.key.title"),
                _ -> shell.workspace().teams().auditorKey(),
                key -> shell.form(TEXTS.get("audit.key.title"))
                        .text(TEXTS.get("audit.key.about"))
                        .add(view(key))
                        .inform());
    }
}
