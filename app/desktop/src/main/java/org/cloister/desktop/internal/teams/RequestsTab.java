package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.PendingRequest;
import org.cloister.team.internal.model.lists.ApplicantReader;
import org.cloister.vault.internal.usecase.TeamOverview;
import org.cloister.vault.internal.usecase.TeamView;
import org.kordamp.ikonli.feather.Feather;

/** The computers that wait for approval. Their codes are never shown here: each must come from its person. */
final class RequestsTab {
    private RequestsTab() {}

    static Page page(Shell shell, TeamPlace place) {
        SearchList<PendingRequest> list = new SearchList<>(
                shell,
                TEXTS.get("requests.list"),
                new SearchList.Look<>(
                        request -> request.address().text(),
                        request -> Ui.time(request.time()),
                        request -> Stream.of(request.address().text())));
        list.whenEmpty(TEXTS.get("requests.none"));
        Page approvals = WaitingApprovals.notice(shell, place);
        boolean audits = place.duties().audits();
        VBox view = Ui.column(
                approvals.view(), Ui.muted(TEXTS.get(audits ? "requests.about" : "requests.auditor")), list.view());
        if (audits) {
            Button one = list.openButton(
                    TEXTS.get("approve"), Feather.USER_CHECK, request -> approve(shell, place, request.address()));
            Button many =
                    Ui.button(TEXTS.get("approve.many"), Feather.FILE_TEXT, () -> approveMany(shell, place.team()));
            view.getChildren().add(Ui.row(Ui.styled(one, Styles.ACCENT), many));
        }
        return new Page(
                Ui.styled(view, "page"),
                place.follow(TeamOverview::requests, list::show).and(approvals.subscriptions()));
    }

    private static void approve(Shell shell, TeamPlace place, Address address) {
        TextField code = Codes.field();
        Form form = shell.form(TEXTS.get("approve.title"))
                .text(TEXTS.get("approve.about", address))
                .field(TEXTS.get("code.device"), code);
        if (place.overview().getValue().orElseThrow().members().stream()
                .anyMatch(member -> member.address().equals(address))) {
            form.add(Ui.callout(Ui.Tone.INFO, TEXTS.get("approve.another")));
        }
        form.submit(
                TEXTS.get("approve.do"),
                () -> {
                    List<Applicant> one = List.of(new Applicant(address, Codes.read(code)));
                    return Codes.checking(Admitted.by(place.team(), admission -> admission.approve(one)));
                },
                done -> shell.tell(done.told(TEXTS.get("approved", address))));
    }

    private static void approveMany(Shell shell, TeamView team) {
        PathInput file = PathInput.existingFile(shell, TEXTS.get("approve.file"));
        shell.form(TEXTS.get("approve.many.title"))
                .text(TEXTS.get("approve.many.about"))
                .add(file.view())
                .submit(
                        TEXTS.get("approve.many.do"),
                        () -> {
                            Path list = file.read();
                            return Codes.checking(Admitted.by(team, admission -> admission.approve(read(list))));
                        },
                        done -> shell.tell(done.told(
                                TEXTS.get("approved.many", done.result().size()))));
    }

    private static List<Applicant> read(Path list) throws IOException {
        try (InputStream in = Files.newInputStream(list)) {
            return ApplicantReader.read(in, String.valueOf(list.getFileName()));
        }
    }
}
