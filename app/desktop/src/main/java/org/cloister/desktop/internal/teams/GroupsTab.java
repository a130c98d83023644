package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.cloister.desktop.internal.shell.Page;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.Duties;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** A team's groups, one at a time, with its members. Each profile gets the buttons that its duties call for. */
final class GroupsTab {
    private final Shell shell;
    private final TeamPlace place;
    private final ComboBox<String> chooser = Ui.growing(new ComboBox<>());
    private final SearchList<Address> members;
    private final BooleanProperty hasGroups = new SimpleBooleanProperty();
    private final Removal removal;
    private @Nullable String awaited;
    private Subscription watching = Subscription.EMPTY;

    GroupsTab(Shell shell, TeamPlace place, Removal removal) {
        this.shell = shell;
        this.place = place;
        this.removal = removal;
        this.members = SearchList.ofPeople(shell, TEXTS.get("group.members")).whenEmpty(TEXTS.get("group.empty"));
    }

    Page page() {
        chooser.setAccessibleText(TEXTS.get("group"));
        chooser.setPrefWidth(0);
        chooser.valueProperty().subscribe(this::watch);
        HBox top = Ui.row(chooser);
        VBox group = Ui.growing(Ui.column(top, members.view()));
        Duties duties = place.duties();
        String whoCreates = duties.twoPerson() ? "groups.none.twoPerson" : "groups.none.member";
        VBox none = Ui.column(Ui.text(TEXTS.get(duties.addsToGroups() ? "groups.none" : whoCreates)));
        HBox actions = Ui.row();
        if (duties.addsToGroups()) {
            top.getChildren().add(newGroupButton());
            none.getChildren().add(Ui.styled(newGroupButton(), Styles.ACCENT));
            Button add = Ui.button(
                    TEXTS.get("add"),
                    Feather.USER_PLUS,
                    () -> AddPeople.toGroup(shell, place.team(), chooser.getValue()));
            actions.getChildren().add(Ui.styled(add, Styles.ACCENT));
        }
        if (duties.administers()) {
            actions.getChildren()
                    .add(members.removeButton(
                            TEXTS.get("remove.group"), people -> removal.fromGroup(chooser.getValue(), people)));
        }
        if (duties.administers() || duties.addsToGroups()) {
            actions.getChildren().addAll(new Spacer(), moreButton());
            group.getChildren().add(actions);
        }
        if (duties.administers() && !duties.addsToGroups()) {
            group.getChildren().add(Ui.hint(TEXTS.get("groups.twoPerson")));
        }
        Subscription followed = place.follow(
                read -> read.groups().stream().map(TeamView.GroupSummary::name).toList(), this::offer);
        return new Page(
                Ui.styled(new VBox(Ui.shownWhen(hasGroups, group), Ui.shownWhen(hasGroups.not(), none)), "page"),
                followed.and(() -> watching.unsubscribe()));
    }

    private MenuButton moreButton() {
        MenuButton more = new MenuButton(TEXTS.get("more"));
        more.setPopupSide(Side.TOP);
        more.setMinWidth(Region.USE_PREF_SIZE);
        more.getItems()
                .add(item("sync", Feather.REFRESH_CW, group -> new SyncGroup(shell, place, removal, group).ask()));
        if (place.duties().administers()) {
            GroupUpkeep upkeep = new GroupUpkeep(shell, place.team());
            more.getItems()
                    .addAll(
                            item("rotate", Feather.KEY, upkeep::rotate),
                            item("repartition", Feather.GRID, upkeep::repartition),
                            item("delete", Feather.TRASH_2, upkeep::delete));
        }
        return more;
    }

    private MenuItem item(String label, Ikon icon, Consumer<String> action) {
        return Ui.menuItem(TEXTS.get(label), icon, () -> action.accept(chooser.getValue()));
    }

    private Button newGroupButton() {
        return Ui.button(
                TEXTS.get("group.new"),
                Feather.PLUS,
                () -> AddPeople.toNewGroup(shell, place.team(), name -> {
                    awaited = name;
                    offer(List.copyOf(chooser.getItems()));
                }));
    }

    /** Keeps the choice, unless the group that was just created has appeared. */
    private void offer(List<String> names) {
        String chosen = chooser.getValue();
        if (awaited != null && names.contains(awaited)) {
            chosen = awaited;
            awaited = null;
        }
        chooser.getItems().setAll(names);
        chooser.setValue(
                chosen != null && names.contains(chosen)
                        ? chosen
                        : names.stream().findFirst().orElse(null));
        hasGroups.set(!names.isEmpty());
    }

    private void watch(@Nullable String group) {
        watching.unsubscribe();
        watching =
                group == null ? Subscription.EMPTY : members.follow(place.team().watchMembersOf(group));
    }
}
