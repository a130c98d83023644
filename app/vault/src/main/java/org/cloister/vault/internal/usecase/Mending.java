package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.check.TeamCheck;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.vault.internal.model.Failures;

/** What the repairs of vaults and of teams share: asking before anything is set aside, and noting what was done. */
final class Mending {
    private final User user;
    private final List<String> done = new ArrayList<>();

    Mending(User user) {
        this.user = user;
    }

    List<String> done() {
        return List.copyOf(done);
    }

    void note(String repair) {
        done.add(repair);
    }

    void notePutBack(int records, Path folder) {
        if (records > 0) {
            note("Put back " + records + (records == 1 ? " record" : " records") + " from this profile in " + folder
                    + ".");
        }
    }

    void repair(KnownTeam team) throws IOException {
        TeamCheck check = new TeamCheck(team);
        notePutBack(check.putBack(), team.folder().path());
        if (team.isAdministered()) {
            setRecordsAside(check.strays(), team.folder().path());
        }
    }

    void setRecordsAside(List<Path> strays, Path root) throws IOException {
        setAside(
                strays,
                root,
                "cannot be read. If that is a removal or a key that was damaged or is still syncing, setting it aside undoes it");
    }

    /** Moves the items if the user agrees. The risk completes a sentence that starts with their names. */
    void setAside(List<Path> items, Path root, String risk) throws IOException {
        if (items.isEmpty()) {
            return;
        }
        SetAside aside = new SetAside(root);
        String names = items.getFirst() + (items.size() > 1 ? " and " + (items.size() - 1) + " more" : "");
        if (agrees(names + " " + risk + ". Move to " + aside.path() + "?")) {
            for (Path item : items) {
                aside.move(item);
            }
            note("Moved " + names + " to " + aside.path() + ".");
        }
    }

    /** Returns only if the user agrees to merge a branch of a team's log without its state. */
    void consentToRescue(String situation) throws IOException {
        if (!agrees(situation + " Without it every removal stands too, but whoever that branch reset must join again."
                + " Merge without it?")) {
            throw CloisterException.syncing("The log stays forked.");
        }
    }

    boolean agrees(String question) throws InterruptedIOException {
        try {
            user.confirm(question);
            return true;
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException declined) {
            user.notice(declined instanceof CloisterException ? Failures.describe(declined) : "That is left as it is.");
            return false;
        }
    }
}
