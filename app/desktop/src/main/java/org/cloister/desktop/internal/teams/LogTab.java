package org.cloister.desktop.internal.teams;

import static java.util.Objects.requireNonNullElse;
import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.List;
import java.util.stream.Stream;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.TeamEvent;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.TeamView;

/** Who did what in a team and when, newest first. A search finds a person even in an entry that names thousands. */
final class LogTab {
    private LogTab() {}

    static Page page(Shell shell, TeamView team) {
        SearchList<TeamEvent> list = new SearchList<>(
                shell,
                TEXTS.get("log.list"),
                new SearchList.Look<>(
                        LogTab::describe,
                        event -> TEXTS.get(
                                event.forked() ? "log.when.forked" : "log.when",
                                Ui.time(event.time()),
                                event.administrator()),
                        event -> Stream.concat(
                                Stream.of(describe(event), event.administrator()),
                                event.people().stream().map(Address::text))));
        list.inTwoLines();
        Watch<List<TeamEvent>> watch = team.watchLog();
        return new Page(
                Ui.styled(Ui.column(list.view()), "page"),
                list.follow(_ -> watch.poll().map(List::reversed)));
    }

    private static String describe(TeamEvent event) {
        return TEXTS.get(
                "log." + event.action(),
                event.people().isEmpty() ? TEXTS.get("log.nobody") : Words.people(event.people()),
                requireNonNullElse(event.group(), requireNonNullElse(event.newAdministrator(), "")),
                Words.holding(event.holding()));
    }
}
