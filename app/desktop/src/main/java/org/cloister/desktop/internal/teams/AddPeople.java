package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupChange;
import org.cloister.team.internal.model.lists.MemberList;
import org.cloister.vault.internal.usecase.TeamPreviews;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;

/** Adding people to a group, or making a new one of them: name them, look at who that is, then agree. */
final class AddPeople {
    private final Shell shell;
    private final TeamView team;
    private final @Nullable String existing;
    private final Consumer<String> done;
    private final TextField name = new TextField();
    private final PeopleInput people;

    AddPeople(Shell shell, TeamView team, @Nullable String existing, PeopleInput people, Consumer<String> done) {
        this.shell = shell;
        this.team = team;
        this.existing = existing;
        this.people = people;
        this.done = done;
    }

    static void toGroup(Shell shell, TeamView team, String group) {
        new AddPeople(shell, team, group, new PeopleInput(shell), _ -> {}).ask();
    }

    static void toNewGroup(Shell shell, TeamView team, Consumer<String> created) {
        new AddPeople(shell, team, null, new PeopleInput(shell), created).ask();
    }

    void ask() {
        Form form = existing == null
                ? shell.form(TEXTS.get("group.new.title")).field(TEXTS.get("group.name"), name)
                : shell.form(TEXTS.get("add.title", existing));
        form.add(people.view()).submit(TEXTS.get("preview"), this::preview, this::agree);
    }

    private Job<TeamPreviews.Addition> preview() throws CloisterException {
        Optional<Job<MemberList>> named = people.read();
        if (existing == null && name.getText().isBlank()) {
            throw CloisterException.invalidInput(TEXTS.get("group.name.empty"));
        } else if (existing != null && named.isEmpty()) {
            throw CloisterException.invalidInput(TEXTS.get("input.empty"));
        }
        return meter -> named.isEmpty()
                ? new TeamPreviews.Addition(List.of(), List.of(), List.of())
                : team.preview().addition(existing, named.get().run(meter));
    }

    private void agree(TeamPreviews.Addition addition) {
        List<Address> newcomers = addition.newcomers();
        String group = existing == null ? name.getText().strip() : existing;
        Form form = shell.form(TEXTS.get(existing == null ? "preview.create" : "add.title", group))
                .alternative(TEXTS.get("back"), this::ask)
                .text(TEXTS.get("preview.count", newcomers.size()));
        if (!newcomers.isEmpty()) {
            SearchList<Address> list = SearchList.ofPeople(shell, TEXTS.get("preview.list"));
            list.show(newcomers);
            form.add(list.view());
        }
        if (!addition.members().isEmpty()) {
            form.add(Ui.muted(TEXTS.get("preview.members", Words.people(addition.members()))));
        }
        addition.notes().forEach(note -> form.add(Ui.callout(Ui.Tone.INFO, Wording.forWindow(note))));
        if (existing == null) {
            form.submit(
                    TEXTS.get("group.create"),
                    () -> Admitted.by(team, admission -> admission.createGroup(group, newcomers)),
                    this::finish);
        } else if (newcomers.isEmpty()) {
            form.inform();
        } else {
            form.submit(
                    TEXTS.get("add.do", newcomers.size()),
                    () -> Admitted.by(team, admission -> admission.addToGroup(group, newcomers)),
                    this::finish);
        }
    }

    private void finish(Admitted<GroupChange> change) {
        if (change.awaitsIssue()) {
            shell.tell(change.told(TEXTS.get("approved.group", change.result().group())));
        }
        done.accept(change.result().group());
    }
}
