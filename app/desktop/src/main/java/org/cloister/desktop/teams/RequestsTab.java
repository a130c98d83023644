package org.cloister.desktop.teams;

import static org.cloister.desktop.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.cloister.desktop.shell.Page;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Ui;
import org.cloister.team.Address;
import org.cloister.team.Code;
import org.cloister.team.PendingRequest;
import org.cloister.vault.TeamOverview;
import org.cloister.vault.TeamView;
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
        Button approve = list.openButton(
                TEXTS.get("approve"), Feather.USER_CHECK, request -> approve(shell, place.team(), request.address()));
        VBox view = Ui.column(Ui.muted(TEXTS.get("requests.about")), list.view(), Ui.styled(approve, Styles.ACCENT));
        return new Page(Ui.styled(view, "page"), place.follow(TeamOverview::requests, list::show));
    }

    private static void approve(Shell shell, TeamView team, Address address) {
        TextField code = Codes.field();
        shell.form(TEXTS.get("approve.title"))
                .text(TEXTS.get("approve.about", address))
                .field(TEXTS.get("code.device"), code)
                .submit(
                        TEXTS.get("approve.do"),
                        () -> {
                            Code told = Codes.read(code);
                            return Codes.checking(_ -> team.administer().approve(address, told));
                        },
                        _ -> shell.tell(TEXTS.get("approved", address)));
    }
}
