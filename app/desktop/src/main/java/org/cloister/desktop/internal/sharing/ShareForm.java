package org.cloister.desktop.internal.sharing;

import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.util.Subscription;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.desktop.internal.teams.SearchList;
import org.cloister.desktop.internal.teams.TeamList;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.usecase.VaultMode;

/** The first step of sharing with a group: pick one, and see who is in it. */
final class ShareForm {
    private static final Texts TEXTS = Texts.of(ShareForm.class);

    private final Shell shell;
    private final VaultHandle vault;
    private final VaultMode mode;
    private final List<TeamList.Choice> choices;
    private final ComboBox<String> chooser = new ComboBox<>();
    private Subscription watching = Subscription.EMPTY;

    private ShareForm(Shell shell, VaultHandle vault, VaultMode mode, List<TeamList.Choice> choices) {
        this.shell = shell;
        this.vault = vault;
        this.mode = mode;
        this.choices = choices;
    }

    static void start(Shell shell, VaultHandle vault, VaultMode mode, List<TeamList.Choice> choices) {
        if (choices.isEmpty()) {
            shell.form(TEXTS.get("none")).text(TEXTS.get("none.why")).inform();
        } else {
            new ShareForm(shell, vault, mode, choices).pick();
        }
    }

    private void pick() {
        SearchList<Address> members = SearchList.ofPeople(shell, TEXTS.get("members"));
        choices.forEach(choice -> chooser.getItems()
                .add(TEXTS.get("group", choice.group().name(), choice.team().name())));
        chooser.setMaxWidth(Double.MAX_VALUE);
        chooser.setPrefWidth(0);
        chooser.getSelectionModel().selectFirst();
        chooser.getSelectionModel().selectedIndexProperty().subscribe(_ -> {
            watching.unsubscribe();
            watching = members.follow(
                    chosen().team().watchMembersOf(chosen().group().name()));
        });
        shell.form(TEXTS.get("share.title", vault.name()))
                .field(TEXTS.get("share.group"), chooser)
                .add(members.view(), Ui.muted(TEXTS.get("share.what")))
                .onClose(() -> watching.unsubscribe())
                .confirm(TEXTS.get("continue"), () -> share(chosen()));
    }

    private void share(TeamList.Choice choice) {
        String group = choice.group().name();
        new OwnerStep(
                        shell,
                        vault,
                        group,
                        (password, next, meter) -> shell.workspace()
                                .sharing()
                                .share(vault.folder(), password, choice.team().folder(), group, next, meter))
                .start(mode);
    }

    private TeamList.Choice chosen() {
        return choices.get(chooser.getSelectionModel().getSelectedIndex());
    }
}
