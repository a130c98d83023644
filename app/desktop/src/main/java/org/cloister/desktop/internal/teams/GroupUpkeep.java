package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import javafx.scene.control.TextField;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;

/** What an administrator does to a group as a whole. */
record GroupUpkeep(Shell shell, TeamView team) {
    void rotate(String group) {
        shell.form(TEXTS.get("rotate.title", group))
                .text(TEXTS.get("rotate.about"))
                .submit(
                        TEXTS.get("rotate.do"),
                        () -> _ -> team.administer().rotateGroup(group),
                        change -> shell.tell(TEXTS.get("rotate.done", change.group())));
    }

    void repartition(String group) {
        TextField size = new TextField();
        shell.form(TEXTS.get("repartition.title", group))
                .text(TEXTS.get("repartition.about"))
                .field(TEXTS.get("repartition.size"), size)
                .submit(
                        TEXTS.get("repartition.do"),
                        () -> {
                            Integer wanted = numberIn(size);
                            return _ -> team.administer().repartitionGroup(group, wanted);
                        },
                        cut -> shell.tell(TEXTS.get("repartition.done", cut.group(), cut.partitions(), cut.largest())));
    }

    /** The use case asks first, unless the group is empty. */
    void delete(String group) {
        shell.run(
                TEXTS.get("delete.title", group),
                _ -> team.administer().deleteGroup(group),
                was -> shell.tell(TEXTS.get("delete.done", was.name(), was.members())));
    }

    private static @Nullable Integer numberIn(TextField field) throws CloisterException {
        try {
            return field.getText().isBlank()
                    ? null
                    : Integer.valueOf(field.getText().strip());
        } catch (NumberFormatException _) {
            throw CloisterException.invalidInput(TEXTS.get("repartition.size.bad"));
        }
    }
}
