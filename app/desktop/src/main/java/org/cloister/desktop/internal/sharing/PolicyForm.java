package org.cloister.desktop.internal.sharing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.teams.SearchList;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.PolicyPreview;
import org.cloister.vault.internal.usecase.PolicyPreview.Holder;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.VaultMode;
import org.jspecify.annotations.Nullable;

/** The first step of sharing by policy: write one, and see with each key that is pressed who meets it. */
final class PolicyForm {
    private static final Texts TEXTS = Texts.of(PolicyForm.class);

    private final Shell shell;
    private final VaultHandle vault;
    private final VaultMode mode;
    private final List<TeamView> teams;
    private final ComboBox<String> chooser = new ComboBox<>();
    private final TextField typed = new TextField();
    private final Label verdict = Ui.hint("");
    private final SearchList<Holder> matches;
    private Subscription watching = Subscription.EMPTY;

    /** Null until the chosen team has been read. */
    private @Nullable PolicyPreview preview;

    private PolicyForm(Shell shell, VaultHandle vault, VaultMode mode, List<TeamView> teams) {
        this.shell = shell;
        this.vault = vault;
        this.mode = mode;
        this.teams = teams;
        this.matches = new SearchList<>(
                shell,
                TEXTS.get("policy.matches"),
                new SearchList.Look<>(
                        holder -> holder.hasDevice()
                                ? holder.address().text()
                                : TEXTS.get("past.reader.noKey", holder.address()),
                        holder -> holder.attributes().toString(),
                        holder -> Stream.of(
                                holder.address().text(), holder.attributes().toString())));
    }

    static void start(Shell shell, VaultHandle vault, VaultMode mode) {
        shell.run(TEXTS.get("share.title", vault.name()), _ -> enrolledIn(shell), teams -> {
            if (teams.isEmpty()) {
                shell.form(TEXTS.get("policy.none"))
                        .text(TEXTS.get("policy.none.why"))
                        .inform();
            } else {
                new PolicyForm(shell, vault, mode, teams).write();
            }
        });
    }

    private static List<TeamView> enrolledIn(Shell shell) throws IOException {
        List<TeamView> teams = new ArrayList<>();
        for (TeamView team : shell.workspace().teams().list()) {
            TeamStatus.Device device = team.status().device();
            if (device != null && device.standing() == TeamStatus.Standing.ENROLLED) {
                teams.add(team);
            }
        }
        return teams;
    }

    private void write() {
        Form form = shell.form(TEXTS.get("share.title", vault.name()));
        teams.forEach(team -> chooser.getItems().add(Names.printable(team.name())));
        chooser.setMaxWidth(Double.MAX_VALUE);
        chooser.setPrefWidth(0);
        chooser.getSelectionModel().selectFirst();
        chooser.getSelectionModel().selectedIndexProperty().subscribe(_ -> follow(team()));
        if (teams.size() > 1) {
            form.field(TEXTS.get("policy.team"), chooser);
        }
        typed.textProperty().subscribe(this::update);
        form.add(new VBox(5, Ui.labelled(TEXTS.get("policy"), typed), verdict))
                .add(matches.inTwoLines().view(), Ui.muted(TEXTS.get("policy.what")))
                .onClose(() -> watching.unsubscribe())
                .submit(
                        TEXTS.get("continue"),
                        () -> {
                            Policy policy = Policy.parse(typed.getText());
                            return _ -> policy;
                        },
                        this::share);
    }

    private void follow(TeamView team) {
        watching.unsubscribe();
        withoutPreview("");
        Watch<PolicyPreview> watch = shell.workspace().sharing().watchPreview(team);
        watching = shell.jobs()
                .poll(
                        _ -> watch.poll(),
                        read -> {
                            preview = read;
                            update();
                        },
                        trouble -> withoutPreview(trouble.explanation()));
    }

    private void withoutPreview(String why) {
        preview = null;
        verdict.setText(why);
        matches.show(List.of());
    }

    /**
     * With nothing typed the list has everyone, so that their attributes can be looked up. A half-written
     * policy leaves the list as it was, greyed.
     */
    private void update() {
        PolicyPreview team = preview;
        if (team == null) {
            return;
        }
        matches.view().setDisable(false);
        if (typed.getText().isBlank()) {
            verdict.setText(TEXTS.get("policy.everyone", team.holders().size()));
            matches.show(team.holders());
            return;
        }
        try {
            List<Holder> meeting = team.meeting(Policy.parse(typed.getText()));
            verdict.setText(
                    TEXTS.get("policy.met", meeting.size(), team.holders().size()));
            matches.show(meeting);
        } catch (CloisterException e) {
            verdict.setText(Names.printable(e.getMessage()));
            matches.view().setDisable(true);
        }
    }

    private void share(Policy policy) {
        TeamView team = team();
        new OwnerStep(
                        shell,
                        vault,
                        policy.toString(),
                        (password, next, meter) -> shell.workspace()
                                .sharing()
                                .share(vault.folder(), password, team.folder(), policy, next, meter))
                .start(mode);
    }

    private TeamView team() {
        return teams.get(chooser.getSelectionModel().getSelectedIndex());
    }
}
