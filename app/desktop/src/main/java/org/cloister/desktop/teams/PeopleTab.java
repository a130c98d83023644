package org.cloister.desktop.teams;

import static org.cloister.desktop.teams.Words.TEXTS;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.cloister.desktop.shell.Page;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Ui;
import org.cloister.team.Address;
import org.cloister.vault.TeamOverview;
import org.cloister.vault.TeamView;
import org.kordamp.ikonli.feather.Feather;

/** Everyone in a team who has an approved computer. */
final class PeopleTab {
    private PeopleTab() {}

    static Page page(Shell shell, TeamPlace place, Removal removal) {
        SearchList<TeamView.Enrolled> list = new SearchList<>(
                shell,
                TEXTS.get("people.list"),
                new SearchList.Look<>(
                        person -> person.address().text(),
                        person -> TEXTS.get("devices", person.devices()),
                        person -> Stream.of(person.address().text())));
        list.whenEmpty(TEXTS.get("people.none"));
        VBox view = Ui.styled(Ui.column(list.view()), "page");
        if (place.duties().administers()) {
            Button remove = list.removeButton(TEXTS.get("remove.team"), chosen -> removal.fromTeam(addresses(chosen)));
            Button reset = list.button(TEXTS.get("reset"), Feather.SLASH, chosen -> removal.reset(addresses(chosen)));
            view.getChildren().add(Ui.row(remove, reset));
        }
        return new Page(view, place.follow(TeamOverview::members, list::show));
    }

    private static List<Address> addresses(List<TeamView.Enrolled> people) {
        return people.stream().map(TeamView.Enrolled::address).toList();
    }
}
