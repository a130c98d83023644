package org.cloister.team.internal.change;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.model.Approvals;

/**
 * Where approvals wait for an administrator. Each has a folder of its own for its rosters: a list that is approved again
 * has the same rosters, which clearing the earlier approval on another machine must not take away.
 */
final class ApprovalFolder {
    private final Charter charter;
    private final RecordFolder folder;

    ApprovalFolder(KnownTeam known) {
        this.charter = known.charter();
        this.folder = new RecordFolder(known.folder().path().resolve("approvals"), "");
    }

    /** The rosters first, so that a crash leaves a whole approval or none (R8). */
    void write(Approval approval, Scratch rosters) throws IOException {
        for (byte[] roster : rosters.records()) {
            rostersOf(approval).write(roster);
        }
        folder.write(approval.record().bytes());
    }

    /** The auditor's approvals, oldest first. What is wrong with each other file is added to {@code unread}. */
    List<Approval> readAll(List<Approvals.Unread> unread) throws IOException {
        List<Approval> approvals = new ArrayList<>();
        for (Map.Entry<Id, List<Path>> claim : folder.list().entrySet()) {
            Path file = claim.getValue().getFirst();
            try {
                approvals.add(Approval.read(charter, folder.read(claim.getKey(), claim.getValue()))
                        .orElseThrow(() -> CloisterException.damaged("The file " + file + " is forged: the auditor of "
                                + charter.name() + " did not sign it for this team. Delete it.")));
            } catch (CloisterException e) {
                unread.add(new Approvals.Unread(file, e));
            }
        }
        approvals.sort(Comparator.comparing(Approval::time));
        return approvals;
    }

    Path fileOf(Approval approval) {
        return folder.path().resolve(approval.id() + ".rec");
    }

    RecordFolder rostersOf(Approval approval) {
        return folder.below("rosters").below(approval.id().toString());
    }

    void delete(Collection<Approval> approvals) throws IOException {
        folder.delete(approvals.stream().map(Approval::id).toList());
        for (Approval approval : approvals) {
            RecordFolder rosters = rostersOf(approval);
            for (Change change : approval.changes()) {
                if (change.people() != null && !change.people().pages().isEmpty()) {
                    rosters.delete(change.people().pages());
                }
            }
            rosters.deleteIfEmpty();
        }
    }
}
