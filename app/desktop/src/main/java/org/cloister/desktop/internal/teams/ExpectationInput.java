package org.cloister.desktop.internal.teams;

import static java.util.stream.Collectors.toSet;
import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.TcbStatus;
import org.cloister.vault.internal.usecase.TeamStatus;

/** What an auditor demands of an enclave's evidence. The details start out folded where the engine has none to show. */
final class ExpectationInput {
    private final CheckBox unprotected = new CheckBox(TEXTS.get("expect.unprotected"));
    private final TextField measurements = new TextField();
    private final Map<TcbStatus, CheckBox> tolerated = new EnumMap<>(TcbStatus.class);
    private final PathInput collateral;

    private ExpectationInput(Shell shell) {
        collateral = PathInput.existingFile(shell, TEXTS.get("expect.collateral"));
        measurements.setPromptText(TEXTS.get("expect.measurements.shape"));
        for (TcbStatus status : TcbStatus.values()) {
            if (status != TcbStatus.UP_TO_DATE && status != TcbStatus.REVOKED) {
                tolerated.put(status, new CheckBox(status.toString()));
            }
        }
    }

    /** It is added to the form only if this profile audits, since nobody else's demands count. */
    static ExpectationInput forAuditor(Shell shell, Form form, TeamStatus team) {
        return team.audits() ? addTo(shell, form, team.engine()) : new ExpectationInput(shell);
    }

    static ExpectationInput addTo(Shell shell, Form form, EngineKind engine) {
        ExpectationInput input = new ExpectationInput(shell);
        FlowPane verdicts = new FlowPane(14, 8);
        verdicts.getChildren().addAll(input.tolerated.values());
        CheckBox unfolded = new CheckBox(TEXTS.get("expect"));
        unfolded.setSelected(engine != EngineKind.SOFTWARE);
        VBox details = Ui.column(
                Ui.labelled(TEXTS.get("expect.measurements"), input.measurements),
                Ui.labelled(TEXTS.get("expect.tcb"), verdicts),
                input.collateral.view());
        // What is folded away must not be accepted unseen.
        unfolded.selectedProperty().subscribe(input::reset);
        form.add(input.unprotected, unfolded, Ui.shownWhen(unfolded.selectedProperty(), details));
        return input;
    }

    Expectation read() throws CloisterException {
        Set<Measurement> builds = new HashSet<>();
        for (String typed : measurements.getText().split("[\\s,]+", -1)) {
            if (!typed.isEmpty()) {
                builds.add(Measurement.parse(typed));
            }
        }
        return new Expectation(
                builds,
                tolerated.entrySet().stream()
                        .filter(each -> each.getValue().isSelected())
                        .map(Map.Entry::getKey)
                        .collect(toSet()),
                collateral.isEmpty() ? null : collateral.read(),
                unprotected.isSelected());
    }

    private void reset() {
        measurements.clear();
        tolerated.values().forEach(box -> box.setSelected(false));
        collateral.set(Path.of(""));
    }
}
