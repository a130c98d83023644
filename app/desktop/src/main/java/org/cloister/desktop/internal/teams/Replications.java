package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Replication;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;

/** A second administrator, or a newer enclave: how far each request has come, and the step that is this profile's. */
final class Replications {
    /** Anyone who can write to the team's folder can leave requests. */
    private static final int MOST_SHOWN = 20;

    private final Shell shell;
    private final TeamView team;
    private final TeamStatus status;
    private final Consumer<TeamView> changed;

    Replications(Shell shell, TeamView team, TeamStatus status, Consumer<TeamView> changed) {
        this.shell = shell;
        this.team = team;
        this.status = status;
        this.changed = changed;
    }

    /** Who administers, then who has asked to, newest first. */
    List<Node> rows() {
        List<String> others = status.survival().otherAdministrators();
        String who = TEXTS.get(
                status.administers() ? "administrators.own" : "administrators.other",
                others.size(),
                String.join(", ", others));
        HBox holders = Ui.setting(TEXTS.get("administrators"), who);
        boolean wouldActAlone = status.audits() && status.oversight().twoPerson();
        if (!status.administers() && !wouldActAlone) {
            holders.getChildren().add(Ui.button(TEXTS.get("replicate.request"), this::request));
        }
        Stream<Node> asked = status.replications().reversed().stream()
                .filter(each -> each.stage() != Replication.Stage.ACCEPTED)
                .limit(MOST_SHOWN)
                .map(this::row);
        return Stream.concat(Stream.of(holders), asked).toList();
    }

    Node upgradeRow() {
        return Ui.setting(
                TEXTS.get("upgrade.row"), TEXTS.get("upgrade.about"), Ui.button(TEXTS.get("upgrade"), this::upgrade));
    }

    private Node row(Replication asked) {
        Code own = asked.code();
        HBox row = Ui.setting(
                own == null ? TEXTS.get("replicate.theirs", asked.administrator()) : TEXTS.get("replicate.own"),
                TEXTS.get("replicate.stage." + asked.stage(), Ui.time(asked.requested())));
        if (own != null && asked.stage() != Replication.Stage.SENT) {
            row.getChildren().add(Ui.button(TEXTS.get("replicate.code.show"), () -> showCode(own)));
        }
        if (asked.stage() == Replication.Stage.REQUESTED && status.audits()) {
            addStep(row, "approve", () -> approve(asked));
        } else if (asked.stage() == Replication.Stage.APPROVED && status.administers()) {
            addStep(row, "replicate.send", () -> send(asked));
        } else if (asked.stage() == Replication.Stage.SENT && own != null) {
            addStep(
                    row,
                    "replicate.accept",
                    () -> shell.run(
                            TEXTS.get("replicate.accepting"),
                            _ -> team.replicating().accept(),
                            this::tell));
        }
        return row;
    }

    private static void addStep(HBox row, String label, Runnable step) {
        row.getChildren().add(Ui.styled(Ui.button(TEXTS.get(label), step), Styles.ACCENT));
    }

    private void request() {
        TextField name = new TextField();
        shell.form(TEXTS.get("replicate.request.title", team.name()))
                .text(TEXTS.get("replicate.request.about"))
                .field(TEXTS.get(status.device() == null ? "replicate.name" : "replicate.name.optional"), name)
                .submit(
                        TEXTS.get("replicate.request.do"),
                        () -> {
                            String typed = name.getText().strip();
                            return _ -> team.replicating().request(typed.isEmpty() ? null : typed);
                        },
                        this::tell);
    }

    private void approve(Replication asked) {
        Form form = shell.form(TEXTS.get("replicate.approve.title"));
        TextField code = askCode(form, asked);
        if (status.administers()) {
            warn(form);
        }
        ExpectationInput expectation = ExpectationInput.addTo(shell, form, asked.engine());
        form.submit(
                TEXTS.get(status.administers() ? "replicate.approve.send" : "approve.do"),
                () -> {
                    Code told = Codes.read(code);
                    Expectation expected = expectation.read();
                    return _ -> team.replicating().approve(told, expected);
                },
                approved -> shell.form(TEXTS.get("replicate.approved"))
                        .add(Ui.card(Certificates.evidence(approved.evidence())))
                        .text(TEXTS.get(
                                "replicate.next." + approved.stage(),
                                approved.evidence().administrator()))
                        .inform());
    }

    private void send(Replication asked) {
        Form form = shell.form(TEXTS.get("replicate.send.title"));
        TextField code = askCode(form, asked);
        warn(form);
        form.submit(
                TEXTS.get("replicate.send.do"),
                () -> {
                    Code told = Codes.read(code);
                    return _ -> team.replicating().send(told);
                },
                this::tell);
    }

    private void upgrade() {
        Form form = shell.form(TEXTS.get("upgrade.title"))
                .text(TEXTS.get(status.audits() ? "upgrade.what" : "upgrade.what.auditor"));
        ExpectationInput expectation = ExpectationInput.forAuditor(shell, form, status);
        form.submit(
                TEXTS.get("upgrade.do"),
                () -> {
                    Expectation expected = expectation.read();
                    return _ -> team.replicating().upgrade(expected);
                },
                this::tell);
    }

    private static TextField askCode(Form form, Replication asked) {
        TextField code = Codes.field();
        if (asked.code() == null) {
            form.text(TEXTS.get("replicate.code.ask", asked.administrator()));
        } else {
            code.setText(asked.code().toString());
        }
        form.field(TEXTS.get("replicate.code"), code);
        return code;
    }

    private void warn(Form form) {
        String warning = status.oversight().twoPerson() ? "replicate.final.twoPerson" : "replicate.final";
        form.add(Ui.callout(Ui.Tone.WARNING, TEXTS.get(warning))).dangerous();
    }

    private void tell(Replication now) {
        if (now.code() != null && now.stage() != Replication.Stage.ACCEPTED) {
            showCode(now.code());
        } else {
            shell.tell(TEXTS.get("replicate.next." + now.stage(), now.administrator()));
            changed.accept(team);
        }
    }

    private void showCode(Code code) {
        shell.form(TEXTS.get("replicate.code.title"))
                .text(TEXTS.get("replicate.code.tell"))
                .add(Codes.view(TEXTS.get("replicate.code"), code))
                .inform();
    }
}
