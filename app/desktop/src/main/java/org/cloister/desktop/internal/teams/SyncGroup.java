package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.cloister.crypto.CloisterException;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Job;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.desktop.internal.shell.Wording;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GroupSync;
import org.cloister.team.internal.model.lists.MemberList;

/** Making a group match a list: give the list, look at who would come and go, then agree. */
final class SyncGroup {
    private record Plan(MemberList list, GroupSync changes) {}

    private record Move(Address person, boolean isRemoval) {}

    private final Shell shell;
    private final TeamPlace place;
    private final Removal removal;
    private final String group;
    private final PeopleInput people;

    SyncGroup(Shell shell, TeamPlace place, Removal removal, String group) {
        this.shell = shell;
        this.place = place;
        this.removal = removal;
        this.group = group;
        this.people = new PeopleInput(shell);
    }

    void ask() {
        shell.form(TEXTS.get("sync.title", group))
                .text(TEXTS.get("sync.about"))
                .add(people.view())
                .submit(TEXTS.get("preview"), this::preview, this::agree);
    }

    private Job<Plan> preview() throws CloisterException {
        Job<MemberList> reading =
                people.read().orElseThrow(() -> CloisterException.invalidInput(TEXTS.get("input.empty")));
        return meter -> {
            MemberList list = reading.run(meter);
            return new Plan(list, place.team().preview().sync(group, list.addresses()));
        };
    }

    private void agree(Plan plan) {
        GroupSync changes = plan.changes();
        List<Move> moves = Stream.concat(
                        changes.removed().stream().map(person -> new Move(person, true)),
                        changes.added().stream().map(person -> new Move(person, false)))
                .toList();
        Form form = shell.form(TEXTS.get("sync.title", group))
                .alternative(TEXTS.get("back"), this::ask)
                .text(TEXTS.get(
                        moves.isEmpty() ? "sync.same" : "sync.count",
                        changes.added().size(),
                        changes.removed().size(),
                        Words.members(changes.size())));
        plan.list().notes().forEach(note -> form.add(Ui.callout(Ui.Tone.INFO, Wording.forWindow(note))));
        if (!moves.isEmpty()) {
            form.add(listOf(moves));
        }
        if (!changes.removed().isEmpty()) {
            form.dangerous();
        }
        // Even with no moves: an auditor's sync also withdraws what waits for the group.
        form.submit(
                TEXTS.get("sync.do"),
                () -> Admitted.by(
                        place.team(),
                        admission -> admission.syncGroup(group, plan.list().addresses())),
                this::finish);
    }

    private Node listOf(List<Move> moves) {
        SearchList<Move> list = new SearchList<>(
                shell,
                TEXTS.get("sync.list"),
                new SearchList.Look<>(
                        move -> TEXTS.get(move.isRemoval() ? "sync.out" : "sync.in", move.person()),
                        move -> TEXTS.get(move.isRemoval() ? "sync.leaves" : "sync.joins"),
                        move -> Stream.of(move.person().text())));
        list.show(moves);
        return list.view();
    }

    private void finish(Admitted<GroupSync> outcome) {
        GroupSync done = outcome.result();
        if (outcome.awaitsIssue()) {
            shell.tell(outcome.told(TEXTS.get("approved.group", group)));
            return;
        }
        shell.tell(TEXTS.get("sync.done", done.added().size(), done.removed().size()));
        if (!done.unapproved().isEmpty()) {
            shell.tell(TEXTS.get("sync.unapproved", Words.people(done.unapproved())));
        }
        if (!done.removed().isEmpty()) {
            removal.tellWhatIsKept(done.removed());
        }
    }
}
