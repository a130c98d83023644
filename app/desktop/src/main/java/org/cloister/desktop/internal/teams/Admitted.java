package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.io.IOException;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.vault.internal.usecase.Admission;
import org.cloister.vault.internal.usecase.TeamView;

/** What came of letting people in, and whether it is only an auditor's approval as yet. */
record Admitted<T>(T result, boolean awaitsIssue) {
    interface Command<T> {
        T giveTo(Admission admission) throws IOException;
    }

    static <T> Job<Admitted<T>> by(TeamView team, Command<T> command) {
        return _ -> {
            Admission admission = team.admit();
            return new Admitted<>(command.giveTo(admission), admission.awaitsIssue());
        };
    }

    /** The sentence, and what is left to do. */
    String told(String sentence) {
        return awaitsIssue ? sentence + " " + TEXTS.get("awaitsIssue") : sentence;
    }
}
