package org.cloister.team.internal.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.cloister.crypto.internal.model.Finding;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.RecordCheck;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.crypto.internal.storage.SetAside;
import org.cloister.team.internal.certificates.TlsLedger;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.trust.TrustFolder;

/**
 * Checks a folder of records that stand alone. Readers skip a bad one, so it stops nothing; but without its certificate a
 * protected team does not look so to whoever joins next, and without a revocation a new server lets its holder in.
 */
final class TrustCheck {
    private final KnownTeam known;
    private final RecordFolder kept;
    private final RecordCheck stored;
    private final Set<Id> forged;
    private final String contents;

    private TrustCheck(KnownTeam known, Function<TeamFolder, RecordFolder> place, Set<Id> forged, String contents)
            throws IOException {
        this.known = known;
        this.kept = place.apply(known.kept());
        this.stored = new RecordCheck(place.apply(known.folder()));
        this.forged = forged;
        this.contents = contents;
    }

    static TrustCheck ofAttestation(KnownTeam known) throws IOException {
        return new TrustCheck(
                known, TrustFolder::in, new TrustFolder(known).forged(), "evidence, a certificate or a permit");
    }

    static TrustCheck ofTls(KnownTeam known) throws IOException {
        return new TrustCheck(known, TlsLedger::in, new TlsLedger(known).forged(), "a TLS certificate or a revocation");
    }

    List<Finding> findings() throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Finding unread : stored.findings()) {
            findings.add(new Finding(
                    Finding.Kind.IGNORED,
                    unread.path(),
                    unread.path() + " cannot be read, and is ignored. If it stays so, " + contents
                            + " must be made again."));
        }
        stored.whole().stream().filter(forged::contains).map(stored::ignored).forEach(findings::add);
        stored.behind(
                        kept,
                        "The team " + known.name() + " has lost " + contents + " that this profile has seen."
                                + " `cloister team check --repair` puts it back.")
                .ifPresent(findings::add);
        return findings;
    }

    /** Returns how many records it wrote. */
    int putBack(SetAside aside) throws IOException {
        AtomicInteger count = new AtomicInteger();
        kept.readEach(new ArrayList<>(), (_, record) -> count.addAndGet(stored.putBack("", record, aside) ? 1 : 0));
        return count.get();
    }
}
