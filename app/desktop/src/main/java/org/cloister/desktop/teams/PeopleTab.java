package org.cloister.desktop.teams;

import static org.cloister.desktop.teams.Words.TEXTS;

import java.util.stream.Stream;
import javafx.scene.layout.VBox;
import org.cloister.desktop.shell.Page;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Ui;
import org.cloister.vault.TeamOverview;
import org.cloister.vault.TeamView;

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
        if (place.isAdministered()) {
            view.getChildren()
                    .add(list.removeButton(
                            TEXTS.get("remove.team"),
                            chosen -> removal.fromTeam(chosen.stream()
                                    .map(TeamView.Enrolled::address)
                                    .toList())));
        }
        return new Page(view, place.follow(TeamOverview::members, list::show));
    }
}
