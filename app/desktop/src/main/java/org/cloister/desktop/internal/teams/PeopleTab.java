package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.TeamOverview;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Everyone in a team who has an approved computer or a grant. */
final class PeopleTab {
    private PeopleTab() {}

    static Page page(Shell shell, TeamPlace place, Removal removal) {
        SearchList<TeamView.Person> list = new SearchList<>(
                shell,
                TEXTS.get("people.list"),
                new SearchList.Look<>(
                        person -> person.address().text(),
                        PeopleTab::describe,
                        person -> Stream.concat(
                                Stream.of(person.address().text()),
                                person.holding().terms().stream().map(Terms::toString))));
        list.inTwoLines().whenEmpty(TEXTS.get("people.none"));
        Granting granting = new Granting(shell, place.team());
        FlowPane buttons = new FlowPane(8, 8);
        if (place.duties().audits()) {
            buttons.getChildren()
                    .add(Ui.button(TEXTS.get("grant"), Feather.TAG, () -> granting.grant(first(list.selection()))));
        }
        if (place.duties().administers()) {
            Button ungrant = list.button(
                    TEXTS.get("ungrant"),
                    Feather.MINUS_CIRCLE,
                    chosen -> chosen.size() == 1 && !chosen.getFirst().holding().isEmpty(),
                    chosen -> granting.takeAway(
                            chosen.getFirst().address(), chosen.getFirst().holding()));
            Button remove = list.removeButton(TEXTS.get("remove.team"), chosen -> removal.fromTeam(addresses(chosen)));
            Button reset = list.button(TEXTS.get("reset"), Feather.SLASH, chosen -> removal.reset(addresses(chosen)));
            Button rotate = Ui.button(TEXTS.get("attributes.rotate"), Feather.REFRESH_CW, granting::rotate);
            buttons.getChildren().addAll(ungrant, remove, reset, rotate);
        }
        VBox view = Ui.styled(Ui.column(list.view()), "page");
        if (!buttons.getChildren().isEmpty()) {
            view.getChildren().add(buttons);
        }
        return new Page(view, place.follow(TeamOverview::people, list::show));
    }

    private static String describe(TeamView.Person person) {
        String devices = TEXTS.get("devices", person.devices());
        return person.holding().isEmpty()
                ? devices
                : TEXTS.get("people.holding", devices, Words.holding(person.holding()));
    }

    private static @Nullable Address first(List<TeamView.Person> people) {
        return people.isEmpty() ? null : people.getFirst().address();
    }

    private static List<Address> addresses(List<TeamView.Person> people) {
        return people.stream().map(TeamView.Person::address).toList();
    }
}
