package org.cloister.team.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.storage.SetAside;

/**
 * Checks a team's evidence, certificates and permits. Readers skip a bad one, so it stops nothing; but without its
 * certificate a protected team does not look so to whoever joins next.
 */
final class TrustCheck {
    private final KnownTeam known;
    private final RecordFolder kept;
    private final RecordCheck stored;

    TrustCheck(KnownTeam known) throws IOException {
        this.known = known;
        this.kept = TrustFolder.in(known.kept());
        this.stored = new RecordCheck(TrustFolder.in(known.folder()));
    }

    List<Finding> findings() throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Finding unread : stored.findings()) {
            findings.add(new Finding(
                    Finding.Kind.IGNORED,
                    unread.path(),
                    unread.path() + " cannot be read, and is ignored. If it stays so, the attestation or replication"
                            + " that it was part of must be made again."));
        }
        Set<Id> forged = new TrustFolder(known).forged();
        stored.whole().stream().filter(forged::contains).map(stored::ignored).forEach(findings::add);
        stored.behind(
                        kept,
                        "The team " + known.name() + " has lost evidence, a certificate or a permit that this profile"
                                + " has seen. `cloister team check --repair` puts it back.")
                .ifPresent(findings::add);
        return findings;
    }

    /** Returns how many records it wrote. */
    int putBack(SetAside aside) throws IOException {
        int count = 0;
        for (byte[] record : kept.readAll(new ArrayList<>()).values()) {
            count += stored.putBack("", record, aside) ? 1 : 0;
        }
        return count;
    }
}
