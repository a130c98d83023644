package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.theme.Styles;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.check.TeamCheckup;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Place;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Tabs;
import org.cloister.desktop.internal.shell.Trouble;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.vault.internal.model.Watch;
import org.cloister.vault.internal.usecase.Duties;
import org.cloister.vault.internal.usecase.TeamOverview;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** A team in the sidebar. It follows the team's folder even while its page is not showing, so that requests are seen. */
final class TeamPlace implements Place {
    /** What a look at the folder found. There is no overview during a fork. */
    private record Reading(@Nullable TeamOverview overview) {}

    private final Shell shell;
    private final TeamList list;
    private final TeamView team;
    private final Duties duties;
    private final ObjectProperty<Optional<TeamOverview>> overview = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Trouble>> trouble = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableValue<String> summary = Bindings.createStringBinding(this::summarise, overview, trouble);
    private final Subscription polling;

    TeamPlace(Shell shell, TeamList list, TeamView team, Duties duties) {
        this.shell = shell;
        this.list = list;
        this.team = team;
        this.duties = duties;
        Watch<TeamOverview> watch = team.watchOverview();
        polling = shell.jobs().poll(_ -> read(watch), this::take, failure -> trouble.set(Optional.of(failure)));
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
        return trouble.map(
                found -> found.map(why -> why.kind() == Trouble.Kind.FORKED ? Feather.GIT_BRANCH : Feather.CLOUD_OFF)
                        .orElse(Feather.USERS));
    }

    @Override
    public Page open() {
        Removal removal = new Removal(shell, team, list::vaults);
        Tabs tabs = new Tabs();
        tabs.add(TEXTS.get("overview"), () -> new OverviewTab(shell, this, list::show).page());
        tabs.add(TEXTS.get("groups"), () -> guarded(new GroupsTab(shell, this, removal).page()));
        tabs.add(TEXTS.get("people"), () -> guarded(PeopleTab.page(shell, this, removal)));
        Subscription counted = Subscription.EMPTY;
        if (duties.holdsKey()) {
            Tab requests = tabs.add("", () -> guarded(RequestsTab.page(shell, this)));
            counted = overview.subscribe(_ -> requests.setText(TEXTS.get("requests", waiting())));
        }
        tabs.add(TEXTS.get("log"), () -> guarded(LogTab.page(shell, team), why -> why.kind() != Trouble.Kind.FORKED));
        tabs.add(TEXTS.get("settings"), () -> new SettingsTab(shell, this, list::show).page());
        Label subtitle = Ui.styled(new Label(), Styles.TEXT_MUTED);
        Subscription described = summary.subscribe(subtitle::setText);
        Page page = tabs.under(name(), subtitle);
        return new Page(page.view(), Subscription.combine(page.subscriptions(), counted, described));
    }

    TeamView team() {
        return team;
    }

    Duties duties() {
        return duties;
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

    Node troubleView(Trouble found) {
        if (found.kind() == Trouble.Kind.FORKED) {
            Button check = Ui.button(
                    TEXTS.get(duties.administers() ? "fork.merge" : "check"), () -> TeamCheckup.start(shell, team));
            return Ui.column(
                    Ui.callout(Ui.Tone.WARNING, found.title(), found.message()),
                    duties.administers() ? Ui.styled(check, Styles.ACCENT) : check);
        }
        return found.kind() == Trouble.Kind.SYNCING
                ? Ui.column(Ui.callout(Ui.Tone.WARNING, found.title(), TEXTS.get("syncing")), Ui.hint(found.message()))
                : found.view();
    }

    /** Off the UI thread. */
    private Optional<Reading> read(Watch<TeamOverview> watch) throws IOException {
        try {
            return watch.poll().map(Reading::new);
        } catch (CloisterException e) {
            if (team.isForked()) {
                return Optional.of(new Reading(null));
            }
            throw e;
        }
    }

    private void take(Reading reading) {
        if (reading.overview() == null) {
            trouble.set(Optional.of(new Trouble(Trouble.Kind.FORKED, TEXTS.get("fork"))));
        } else {
            overview.set(Optional.of(reading.overview()));
            trouble.set(Optional.empty());
        }
    }

    /** Hides a page while what it shows may be out of date. */
    private Page guarded(Page page) {
        return guarded(page, _ -> true);
    }

    private Page guarded(Page page, Predicate<Trouble> hides) {
        VBox notice = Ui.styled(Ui.column(), "page");
        Subscription told = trouble.map(any -> any.filter(hides)).subscribe(found -> {
            page.view().setVisible(found.isEmpty());
            notice.setVisible(found.isPresent());
            notice.getChildren().setAll(found.map(this::troubleView).stream().toList());
        });
        return new Page(new StackPane(page.view(), notice), page.subscriptions().and(told));
    }

    /** What waits for this profile, and not for the other role. */
    private int waiting() {
        return overview.get()
                .map(read -> (duties.audits() ? read.requests().size() : 0)
                        + (duties.administers() ? read.approvals().good().size() : 0))
                .orElse(0);
    }

    private String summarise() {
        if (trouble.get().isPresent()) {
            return trouble.get().get().title();
        } else if (duties.holdsKey()) {
            return TEXTS.get(duties.administers() ? "summary.administrator" : "summary.auditor", waiting());
        }
        return overview.get()
                .map(read -> read.status().device())
                .map(device -> TEXTS.name("summary", device.standing()))
                .orElse(TEXTS.get("loading"));
    }
}
