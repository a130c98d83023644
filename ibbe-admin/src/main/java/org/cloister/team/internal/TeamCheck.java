package org.cloister.team.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.SetAside;

/** Checks a team's folder against its log and against what the profile has seen, and undoes a restore (R7). */
public final class TeamCheck {
    private final KnownTeam known;
    private final TeamFolder folder;

    public TeamCheck(KnownTeam known) {
        this.known = known;
        this.folder = known.folder();
    }

    /** Writes nothing to the team's folder. */
    public List<Finding> findings() throws IOException {
        Team team = Team.read(known);
        RecordCheck log = new RecordCheck(folder.log());
        List<Finding> findings = new ArrayList<>();
        if (!folder.allegedTeams().contains(known.id())) {
            findings.add(Finding.of(folder.path(), team.obstacle().orElseThrow()));
        }
        if (!isInReach(log)) {
            return findings;
        }
        findings.addAll(new RecordCheck(folder.charters()).findings());
        findings.addAll(log.findings());
        findings.addAll(
                team.log().findings(log, known.kept().log(), folder.log().path()));
        log.whole().stream().filter(id -> !team.hasEntry(id)).map(log::ignored).forEach(findings::add);
        RecordCheck objects = new RecordCheck(folder.objects());
        for (Map.Entry<Id, CloisterException> each :
                new NamedObjects(team, objects::read).unread().entrySet()) {
            findings.add(Finding.of(objects.pathOf(each.getKey()), each.getValue()));
        }
        for (Finding request : new RecordCheck(folder.requests()).findings()) {
            findings.add(new Finding(
                    Finding.Kind.IGNORED,
                    request.path(),
                    "The request " + request.path() + " cannot be read. If it stays so, its sender must join again."));
        }
        return findings;
    }

    /** Puts back what the profile has kept and storage has lost, objects before entries. Returns how many records. */
    public int putBack() throws IOException {
        return FolderLock.during(known.home(), () -> {
            RecordCheck log = new RecordCheck(folder.log());
            if (!isInReach(log)) {
                return 0;
            }
            Team team = Team.read(known);
            SetAside aside = new SetAside(folder.path());
            int count = new RecordCheck(folder.charters())
                            .putBack("", known.charter().record().bytes(), aside)
                    ? 1
                    : 0;
            RecordCheck objects = new RecordCheck(folder.objects());
            RecordCheck kept = new RecordCheck(known.kept().objects());
            for (Id id : new NamedObjects(team, wanted -> (kept.has(wanted) ? kept : objects).read(wanted)).all()) {
                count += kept.has(id) && objects.putBack("", kept.read(id), aside) ? 1 : 0;
            }
            for (SignedRecord entry : team.entries().reversed()) {
                count += log.putBack(TeamFolder.labelOf(entry), entry.bytes(), aside) ? 1 : 0;
            }
            return count;
        });
    }

    /** The files in the log that cannot be read, and so stop writes, though no verified entry names them. */
    public List<Path> strays() throws IOException {
        Set<Id> named = new HashSet<>(Team.read(known).log().named());
        named.addAll(known.kept().log().list().keySet());
        return new RecordCheck(folder.log()).strays(named);
    }

    /** A folder with no trace of the team may be a drive that is not mounted, and is no place to rebuild it. */
    private boolean isInReach(RecordCheck log) throws IOException {
        return folder.allegedTeams().contains(known.id())
                || known.kept().log().list().keySet().stream().anyMatch(log::has);
    }
}
