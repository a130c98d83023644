package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Expectation;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;

/** Attesting a team's enclave, and what its evidence showed. */
final class Certificates {
    private Certificates() {}

    /** Does this profile's part: an administrator's, the auditor's, or both. */
    static void attest(Shell shell, TeamView team, TeamStatus status) {
        String role = !status.audits() ? "attest.leave" : status.administers() ? "attest.both" : "attest.certify";
        Form form = shell.form(TEXTS.get("attest.title")).text(TEXTS.get(role));
        ExpectationInput expectation = ExpectationInput.forAuditor(shell, form, status);
        form.submit(
                TEXTS.get(role + ".do"),
                () -> {
                    Expectation expected = expectation.read();
                    return Codes.checking(_ -> team.attesting().attest(expected));
                },
                certified -> certified.ifPresentOrElse(
                        found -> shell.form(TEXTS.get("attest.done"))
                                .add(Ui.card(row(found)))
                                .inform(),
                        () -> shell.tell(TEXTS.get("attest.left"))));
    }

    /** A row for a card. */
    static Node row(Attestation certificate) {
        return row(TEXTS.get("certificate", Ui.time(certificate.checked())), certificate);
    }

    /** The same, for evidence that led to no certificate. */
    static Node evidence(Attestation found) {
        return row(TEXTS.get("evidence"), found);
    }

    private static Node row(String title, Attestation found) {
        List<String> lines = new ArrayList<>();
        lines.add(TEXTS.get(
                found.isProtected() ? "evidence.protected" : "evidence.unprotected",
                found.engine(),
                found.administrator()));
        if (found.measurement() != null) {
            lines.add(TEXTS.get("evidence.measurement", found.measurement()));
        }
        found.earlier().forEach(build -> lines.add(TEXTS.get("evidence.earlier", build)));
        if (found.platform() != null) {
            lines.add(TEXTS.get("evidence.platform", found.platform()));
        }
        if (!found.advisories().isEmpty()) {
            lines.add(TEXTS.get("evidence.advisories", String.join(", ", found.advisories())));
        }
        return Ui.setting(title, String.join("\n", lines));
    }
}
