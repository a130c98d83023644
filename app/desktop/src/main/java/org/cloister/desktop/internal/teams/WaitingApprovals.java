package org.cloister.desktop.internal.teams;

import static java.util.Objects.requireNonNullElse;
import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Sentences;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Approvals;
import org.cloister.team.internal.model.ApprovedChange;
import org.cloister.vault.internal.usecase.TeamOverview;

/** What a separate auditor has approved, and an administrator's issuing of it. */
final class WaitingApprovals {
    private WaitingApprovals() {}

    /** It takes no room while nothing waits, which is always in a team whose administrator audits it. */
    static Page notice(Shell shell, TeamPlace place) {
        VBox view = new VBox();
        return new Page(view, place.follow(TeamOverview::approvals, approvals -> {
            int good = approvals.good().size() + approvals.postponed();
            int bad = approvals.skipped().size() + approvals.unread().size();
            view.getChildren().clear();
            view.setManaged(good + bad > 0);
            if (view.isManaged()) {
                boolean issues = place.duties().administers();
                Button review =
                        Ui.button(TEXTS.get(issues ? "issue" : "issue.show"), () -> review(shell, place, approvals));
                view.getChildren()
                        .add(Ui.callout(
                                bad == 0 ? Ui.Tone.INFO : Ui.Tone.WARNING,
                                TEXTS.get("issue.waiting", good),
                                TEXTS.get("issue.waiting.why", bad),
                                issues ? Ui.styled(review, Styles.ACCENT) : review));
            }
        }));
    }

    private static void review(Shell shell, TeamPlace place, Approvals approvals) {
        Form form = describe(shell.form(TEXTS.get("issue.title")), approvals);
        if (!place.duties().administers()) {
            form.inform();
            return;
        }
        form.submit(TEXTS.get("issue.do"), () -> _ -> place.team().administer().issue(), outcome -> {
            Form told = shell.form(TEXTS.get("issued", outcome.good().size()));
            describe(told, outcome);
            if (!outcome.skipped().isEmpty()) {
                told.add(Ui.hint(TEXTS.get("issued.skipped")));
            }
            told.inform();
        });
    }

    /** What needs attention comes first. */
    private static Form describe(Form form, Approvals approvals) {
        List<String> lines = new ArrayList<>();
        approvals.unread().forEach(file -> lines.add(file.message()));
        approvals.skipped().forEach(change -> lines.add(describe(change)));
        approvals.good().forEach(change -> lines.add(describe(change)));
        Sentences.addTo(form, TEXTS.get("issue.title"), lines);
        return approvals.postponed() == 0 ? form : form.text(TEXTS.get("issue.postponed", approvals.postponed()));
    }

    private static String describe(ApprovedChange change) {
        String what = TEXTS.get(
                "change." + change.action(),
                change.people().isEmpty() ? TEXTS.get("log.nobody") : Words.people(change.people()),
                requireNonNullElse(change.group(), ""),
                Words.holding(change.holding()));
        return change.obstacle() == null ? what : TEXTS.get("change.void", what, change.obstacle());
    }
}
