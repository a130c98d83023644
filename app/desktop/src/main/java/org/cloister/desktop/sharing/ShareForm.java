package org.cloister.desktop.sharing;

import java.io.IOException;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.util.Subscription;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.keys.PasswordChange;
import org.cloister.desktop.shell.Form;
import org.cloister.desktop.shell.Job;
import org.cloister.desktop.shell.PasswordInput;
import org.cloister.desktop.shell.Shell;
import org.cloister.desktop.shell.Texts;
import org.cloister.desktop.shell.Ui;
import org.cloister.desktop.shell.VaultHandle;
import org.cloister.desktop.teams.SearchList;
import org.cloister.desktop.teams.TeamList;
import org.cloister.team.Address;
import org.cloister.vault.Password;
import org.cloister.vault.Sharing;
import org.cloister.vault.VaultMode;

/** Sharing, in two steps: pick a group and see who is in it, then prove that the vault is yours. */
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
                .confirm(TEXTS.get("continue"), () -> {
                    if (mode == VaultMode.V1) {
                        vault.whenLocked(this::convertAndShare);
                    } else {
                        share();
                    }
                });
    }

    private void share() {
        TeamList.Choice choice = chosen();
        Form form = passwordForm().text(TEXTS.get("share.owner"));
        PasswordInput password = PasswordInput.existing(form, TEXTS.get("password"));
        form.submit(
                TEXTS.get("share.do"),
                () -> {
                    Password typed = password.read();
                    Password.Source none = () -> {
                        throw CloisterException.invalidInput(TEXTS.get("share.changed"));
                    };
                    return meter -> {
                        try (typed) {
                            return share(choice, typed, none, meter);
                        }
                    };
                },
                this::tell);
    }

    private void convertAndShare() {
        record Converted(Sharing.Shared shared, Password password) {}

        TeamList.Choice choice = chosen();
        Form form = passwordForm().text(TEXTS.get("share.converts"));
        PasswordInput password = PasswordInput.existing(form, TEXTS.get("password"));
        PasswordInput chosen = PasswordInput.chosen(shell, form, TEXTS.get("password.new"));
        form.submit(
                TEXTS.get("share.do"),
                () -> {
                    PasswordChange both = PasswordChange.read(password, chosen);
                    return meter -> {
                        try (both) {
                            Sharing.Shared shared = share(choice, both.present(), both.next()::copy, meter);
                            shell.workspace().keychain().forget(vault.folder());
                            return new Converted(shared, both.next().copy());
                        }
                    };
                },
                done -> {
                    tell(done.shared());
                    vault.showRecoveryKey(done.password());
                });
    }

    private Form passwordForm() {
        return shell.form(TEXTS.get("share.with", chosen().group().name()));
    }

    private Sharing.Shared share(TeamList.Choice choice, Password password, Password.Source next, Job.Meter meter)
            throws IOException {
        return shell.workspace()
                .sharing()
                .share(
                        vault.folder(),
                        password,
                        choice.team().folder(),
                        choice.group().name(),
                        next,
                        meter);
    }

    private TeamList.Choice chosen() {
        return choices.get(chooser.getSelectionModel().getSelectedIndex());
    }

    /** A new group shows on the page by itself. */
    private void tell(Sharing.Shared shared) {
        if (!shared.isNew()) {
            shell.tell(TEXTS.get("shared.already", shared.group()));
        }
    }
}
