package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.vault.internal.usecase.Backups;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.TeamView;

/** Writing a team's keys to a file, and giving them to a profile on another computer. */
final class Backup {
    private Backup() {}

    static void write(Shell shell, TeamView team) {
        PathInput file = PathInput.newFile(shell, TEXTS.get("backup.file"));
        Form form = shell.form(TEXTS.get("backup.title", team.name()))
                .text(TEXTS.get("backup.about"))
                .add(file.view());
        PasswordInput password = PasswordInput.chosen(shell, form, TEXTS.get("backup.password"));
        form.submit(
                TEXTS.get("backup.do"),
                () -> {
                    Path target = file.read();
                    Password typed = password.read();
                    return _ -> {
                        try (typed) {
                            return shell.workspace().backups().backUp(team, target, typed::copy);
                        }
                    };
                },
                written -> shell.tell(TEXTS.get("backup.done", describe(written))));
    }

    static void restore(Shell shell, Consumer<TeamView> restored) {
        record Outcome(Backups.Contents contents, TeamView team) {}
        PathInput file = PathInput.existingFile(shell, TEXTS.get("backup.file"));
        PathInput folder = new PathInput(shell, TEXTS.get("folder"));
        Form form = shell.form(TEXTS.get("restore"))
                .text(TEXTS.get("restore.about"))
                .add(file.view(), folder.view());
        PasswordInput password = PasswordInput.existing(form, TEXTS.get("backup.password"));
        form.<Outcome>submit(
                TEXTS.get("restore.do"),
                () -> {
                    Path source = file.read();
                    Path place = folder.read();
                    Password typed = password.read();
                    return _ -> {
                        try (typed) {
                            return new Outcome(
                                    shell.workspace().backups().restore(source, place, typed::copy),
                                    shell.workspace().teams().select(place));
                        }
                    };
                },
                outcome -> {
                    shell.tell(TEXTS.get("restore.done", describe(outcome.contents())));
                    restored.accept(outcome.team());
                });
    }

    private static String describe(Backups.Contents contents) {
        return TEXTS.get(
                !contents.authority()
                        ? "backup.auditorKey"
                        : contents.auditorKey() ? "backup.both" : "backup.authority");
    }
}
