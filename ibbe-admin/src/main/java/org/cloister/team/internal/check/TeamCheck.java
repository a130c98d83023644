package org.cloister.team.internal.check;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.Chain;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.NamedObjects;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.machine.Register;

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
        LogCheck log = new LogCheck(team.storage());
        List<SignedRecord> entries = team.entries();
        List<Finding> findings = new ArrayList<>();
        if (!folder.allegedTeams().contains(known.id())) {
            findings.add(Finding.of(folder.path(), team.obstacle().orElseThrow()));
        }
        if (!isInReach(log, entries)) {
            return findings;
        }
        findings.addAll(new RecordCheck(folder.charters()).findings());
        findings.addAll(log.findings());
        findings.addAll(ofChain(team, log, entries));
        for (Id id : log.loose().whole()) {
            if (!team.hasEntry(id)) {
                findings.add(log.loose().ignored(id));
            }
        }
        RecordCheck objects = new RecordCheck(folder.objects());
        for (Map.Entry<Id, CloisterException> each :
                new NamedObjects(team, team.objects()).unread().entrySet()) {
            findings.add(Finding.of(objects.pathOf(each.getKey()), each.getValue()));
        }
        for (Finding finding : LogAudit.findings(team)) {
            // An approval that cannot be read has been told of with the other objects.
            if (findings.stream().map(Finding::message).noneMatch(finding.message()::equals)) {
                findings.add(finding);
            }
        }
        findings.addAll(LogAudit.arrears(team));
        findings.addAll(TrustCheck.ofAttestation(known).findings());
        findings.addAll(TrustCheck.ofTls(known).findings());
        findings.addAll(new Register(known).findings());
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
            Team team = Team.read(known);
            LogCheck log = new LogCheck(team.storage());
            List<SignedRecord> entries = team.entries();
            if (!isInReach(log, entries)) {
                return 0;
            }
            SetAside aside = new SetAside(folder.path());
            boolean charter = new RecordCheck(folder.charters())
                    .putBack("", known.charter().record().bytes(), aside);
            return (charter ? 1 : 0)
                    + new Restoration(team, log, aside).putBack(entries)
                    + new Register(known).putBack(aside)
                    + TrustCheck.ofAttestation(known).putBack(aside)
                    + TrustCheck.ofTls(known).putBack(aside);
        });
    }

    /**
     * The files in the log that cannot be read, and so stop writes, though the log needs nothing from them. While it has
     * a hole, any pack may be what fills it.
     */
    public List<Path> strays() throws IOException {
        Team team = Team.read(known);
        LogCheck log = new LogCheck(team.storage());
        List<SignedRecord> entries = team.entries();
        Set<Id> named = new HashSet<>(team.seen().loose().keySet());
        entries.forEach(entry -> named.addAll(entry.parents()));
        List<Path> strays = new ArrayList<>(log.loose().strays(named));
        if (isWhole(entries)) {
            strays.addAll(log.unsoundPacks());
        }
        return strays;
    }

    /** All that is wrong with the log as a whole, where its obstacle gives only the gravest. */
    private List<Finding> ofChain(Team team, LogCheck log, List<SignedRecord> entries) throws IOException {
        team.log().requireReadable();
        Chain.Rules rules = team.log().rules();
        Path path = folder.log().path();
        List<Finding> findings = new ArrayList<>();
        if (!entries.stream().map(SignedRecord::id).allMatch(log::has)
                || !team.seen().loose().keySet().stream().allMatch(log::has)) {
            findings.add(Finding.Kind.BEHIND.at(path, rules.behind()));
        }
        if (!isWhole(entries) || (findings.isEmpty() && !team.log().hasHeadsInPlace())) {
            findings.add(Finding.Kind.SYNCING.at(path, rules.notWhole()));
        } else if (team.heads().size() > 1) {
            findings.add(Finding.Kind.FORK.at(path, rules.forked()));
        }
        return findings;
    }

    private static boolean isWhole(List<SignedRecord> entries) {
        Set<Id> here = entries.stream().map(SignedRecord::id).collect(Collectors.toSet());
        return !here.isEmpty() && entries.stream().allMatch(entry -> here.containsAll(entry.parents()));
    }

    /** A folder with no trace of the team may be a drive that is not mounted, and is no place to rebuild it. */
    private boolean isInReach(LogCheck log, List<SignedRecord> entries) throws IOException {
        return folder.allegedTeams().contains(known.id())
                || entries.stream().map(SignedRecord::id).anyMatch(log::has);
    }
}
