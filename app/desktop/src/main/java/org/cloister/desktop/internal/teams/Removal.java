package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Departure;
import org.cloister.vault.internal.usecase.TeamView;
import org.kordamp.ikonli.feather.Feather;

/** Removing people: what will happen, and afterwards what they can still read and how to end that. */
final class Removal {
    private final Shell shell;
    private final TeamView team;
    private final Supplier<List<VaultHandle>> vaults;

    Removal(Shell shell, TeamView team, Supplier<List<VaultHandle>> vaults) {
        this.shell = shell;
        this.team = team;
        this.vaults = vaults;
    }

    void fromGroup(String group, List<Address> people) {
        Form form = shell.form(TEXTS.get("remove.title", people.size(), group))
                .text(TEXTS.get("remove.group.what", Words.people(people)));
        agree(form, people, _ -> team.administer().removeFromGroup(group, people));
    }

    void fromTeam(List<Address> people) {
        shell.run(
                TEXTS.get("remove.title", people.size(), team.name()),
                _ -> team.preview().removal(people),
                losses -> {
                    int devices = losses.stream().mapToInt(Departure::devices).sum();
                    List<String> groups = losses.stream()
                            .flatMap(loss -> loss.groups().stream())
                            .distinct()
                            .toList();
                    Form form = shell.form(TEXTS.get("remove.title", people.size(), team.name()))
                            .text(TEXTS.get("remove.team.what", Words.people(people), devices));
                    if (!groups.isEmpty()) {
                        form.text(TEXTS.get("remove.team.groups", String.join(", ", groups)));
                    }
                    if (losses.stream().anyMatch(loss -> !loss.holding().isEmpty())) {
                        form.text(TEXTS.get("remove.team.grants"));
                    }
                    agree(form, people, _ -> team.administer().remove(people));
                });
    }

    /** Voids their computers, and keeps them in their groups. */
    void reset(List<Address> people) {
        shell.form(TEXTS.get("reset.title", people.size()))
                .text(TEXTS.get("reset.what", Words.people(people)))
                .add(Ui.callout(Ui.Tone.INFO, TEXTS.get("reset.kept")))
                .dangerous()
                .submit(
                        TEXTS.get("reset.do"),
                        () -> _ -> team.administer().reset(people),
                        _ -> shell.tell(TEXTS.get("reset.done", Words.people(people))));
    }

    void tellWhatIsKept(List<Address> removed) {
        List<VaultHandle> listed = vaults.get();
        shell.run(
                TEXTS.get("removed"),
                _ -> listed.stream()
                        .filter(vault -> wasReadBy(removed, vault.folder()))
                        .toList(),
                exposed -> offerRekey(removed, exposed));
    }

    private <T> void agree(Form form, List<Address> people, Job<T> removal) {
        form.add(Ui.callout(Ui.Tone.INFO, TEXTS.get("remove.kept")))
                .dangerous()
                .submit(TEXTS.get("remove.do"), () -> removal, _ -> tellWhatIsKept(people));
    }

    private boolean wasReadBy(List<Address> people, Path vault) {
        try {
            return shell.workspace().sharing().audience(vault).hasFormerReaderAmong(people);
        } catch (IOException _) {
            return false; // Its own page says why it cannot be read.
        }
    }

    private void offerRekey(List<Address> people, List<VaultHandle> exposed) {
        Form form = shell.form(TEXTS.get("removed"))
                .text(TEXTS.get("removed.kept", Words.people(people)))
                .text(TEXTS.get("removed.rekey"));
        for (VaultHandle vault : exposed) {
            Button rekey = Ui.button(TEXTS.get("rekey"), Feather.KEY, () -> {
                form.close();
                vault.rekey();
            });
            form.add(Ui.card(Ui.setting(vault.name(), TEXTS.get("removed.vault"), rekey)));
        }
        form.inform();
    }
}
