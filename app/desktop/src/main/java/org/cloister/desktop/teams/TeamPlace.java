package org.cloister.desktop.teams;

import static org.cloister.desktop.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.desktop.shell.Names;
import org.cloister.desktop.shell.Page;
import org.cloister.desktop.shell.Place;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Tabs;
import org.cloister.desktop.shell.Trouble;
import org.cloister.desktop.shell.Ui;
import org.cloister.vault.TeamOverview;
import org.cloister.vault.TeamView;
import org.cloister.vault.Watch;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** A team in the sidebar. It follows the team's folder even while its page is not showing, so that requests are seen. */
final class TeamPlace implements Place {
    private final Shell shell;
    private final TeamList list;
    private final TeamView team;
    private final boolean isAdministered;
    private final ObjectProperty<Optional<TeamOverview>> overview = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Trouble>> trouble = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableValue<String> summary = Bindings.createStringBinding(this::summarise, overview, trouble);
    private final Subscription polling;

    TeamPlace(Shell shell, TeamList list, TeamView team, boolean isAdministered) {
        this.shell = shell;
        this.list = list;
        this.team = team;
        this.isAdministered = isAdministered;
        Watch<TeamOverview> watch = team.watchOverview();
        polling = shell.jobs()
                .poll(
                        _ -> watch.poll(),
                        read -> {
                            overview.set(Optional.of(read));
                            trouble.set(Optional.empty());
                        },
                        failure -> trouble.set(Optional.of(failure)));
    }

    @Override
    public String name() {
        return Names.printable(team.name());
    }

    @Override
    public ObservableValue<String> summary() {
        return summary;
    }

    @Override
    public ObservableValue<Ikon> icon() {
        return trouble.map(found -> found.isPresent() ? Feather.CLOUD_OFF : Feather.USERS);
    }

    @Override
    public Page open() {
        Removal removal = new Removal(shell, team, list::vaults);
        Tabs tabs = new Tabs();
        tabs.add(TEXTS.get("overview"), () -> OverviewTab.page(shell, this, list::show));
        tabs.add(TEXTS.get("groups"), () -> guarded(new GroupsTab(shell, this, removal).page()));
        tabs.add(TEXTS.get("people"), () -> guarded(PeopleTab.page(shell, this, removal)));
        Subscription counted = Subscription.EMPTY;
        if (isAdministered) {
            Tab requests = tabs.add("", () -> guarded(RequestsTab.page(shell, this)));
            counted = overview.subscribe(_ -> requests.setText(TEXTS.get("requests", waiting())));
        }
        tabs.add(TEXTS.get("log"), () -> guarded(LogTab.page(shell, team)));
        Label subtitle = Ui.styled(new Label(), Styles.TEXT_MUTED);
        Subscription described = summary.subscribe(subtitle::setText);
        Page page = tabs.under(name(), subtitle);
        return new Page(page.view(), Subscription.combine(page.subscriptions(), counted, described));
    }

    TeamView team() {
        return team;
    }

    boolean isAdministered() {
        return isAdministered;
    }

    boolean isOf(TeamView other) {
        return team.code().equals(other.code()) && team.folder().equals(other.folder());
    }

    /** The last that could be read. */
    ObservableValue<Optional<TeamOverview>> overview() {
        return overview;
    }

    /** Tells of one part of the overview, now and whenever that part changes. */
    <T> Subscription follow(Function<TeamOverview, T> part, Consumer<T> changed) {
        return overview.map(read -> read.map(part)).subscribe(value -> value.ifPresent(changed));
    }

    /** Why the team cannot be read now. */
    ObservableValue<Optional<Trouble>> trouble() {
        return trouble;
    }

    void close() {
        polling.unsubscribe();
    }

    /** Hides a page while what it shows may be out of date. */
    private Page guarded(Page page) {
        VBox notice = Ui.styled(Ui.column(), "page");
        Subscription told = trouble.subscribe(found -> {
            page.view().setVisible(found.isEmpty());
            notice.setVisible(found.isPresent());
            notice.getChildren()
                    .setAll(found.map(OverviewTab::troubleView).stream().toList());
        });
        return new Page(new StackPane(page.view(), notice), page.subscriptions().and(told));
    }

    private int waiting() {
        return overview.get().map(read -> read.requests().size()).orElse(0);
    }

    private String summarise() {
        if (trouble.get().isPresent()) {
            return trouble.get().get().title();
        } else if (isAdministered) {
            return TEXTS.get("summary.administrator", waiting());
        }
        return overview.get()
                .map(read -> read.status().device())
                .map(device -> TEXTS.name("summary", device.standing()))
                .orElse(TEXTS.get("loading"));
    }
}
