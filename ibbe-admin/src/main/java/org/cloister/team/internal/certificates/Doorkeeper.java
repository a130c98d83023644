package org.cloister.team.internal.certificates;

import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.FolderWatch;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.TlsRecord.Leaf;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;

/**
 * Tells a server whose certificate it has before it, by the team's folder as it is at that very moment. While nothing
 * changes that costs a look at two folders' times. Safe for several threads.
 */
public final class Doorkeeper {
    private final KnownTeam known;
    private final InstantSource clock;
    private final TlsLedger ledger;
    private final Map<Identity, Boolean> isPresent = new HashMap<>();
    private FolderWatch watch;
    private Team team;

    public Doorkeeper(KnownTeam known, InstantSource clock) throws IOException {
        this.known = known;
        this.clock = clock;
        this.watch = new FolderWatch(TlsLedger.in(known.folder()).path());
        this.ledger = new TlsLedger(known);
        this.team = Team.read(known);
    }

    /** The authorities that the pinned auditor has vouched for (R5). */
    public synchronized List<X509Certificate> authorities() {
        return ledger.authorities();
    }

    /** Refuses a server's own certificate if its clients should. */
    public synchronized void checkOwn(X509Certificate certificate, X509Certificate authority) throws CloisterException {
        String remedy = " The auditor issues one with `cloister team certificate server`.";
        if (!ledger.authorities().contains(authority)) {
            throw CloisterException.invalidInput("The server's certificate is not from the team " + known.name()
                    + ", or that team's folder is still syncing." + remedy);
        } else if (ledger.find(certificate).map(Leaf::holder).isPresent()) {
            throw CloisterException.invalidInput("That is a person's certificate, not a server's." + remedy);
        } else if (ledger.isRevoked(certificate)) {
            throw CloisterException.noAccess("The server's certificate has been revoked." + remedy);
        } else if (clock.instant().isAfter(certificate.getNotAfter().toInstant())) {
            throw CloisterException.noAccess("The server's certificate has expired." + remedy);
        }
    }

    /** Whom a certificate stands for now. The caller has seen proof that the client holds its key. */
    public synchronized Address admit(X509Certificate certificate) throws IOException {
        update();
        Leaf leaf = ledger.find(certificate).orElse(null);
        Identity holder = leaf == null ? null : leaf.holder();
        if (leaf == null || holder == null) {
            throw CloisterException.noAccess("This server has no record of your certificate. If it is new, try later.");
        }
        return switch (ledger.statusOf(leaf, this::isPresent, clock.instant())) {
            case VALID -> holder.address();
            case REVOKED -> throw ended("has been revoked");
            case EXPIRED -> throw ended("has expired");
            case VOID -> throw ended("is void, since its holder was removed or reset");
        };
    }

    /** Takes in the news, which the profile then keeps (R7). */
    public synchronized void update() throws IOException {
        if (!ledger.isWhole() || watch.hasChanged()) {
            watch = new FolderWatch(TlsLedger.in(known.folder()).path());
            ledger.update();
        }
        if (team.obstacle().isPresent() || team.isOutdated()) {
            team = team.again();
            isPresent.clear();
        }
    }

    /** In a fork, a removal on either side counts (R11). */
    private boolean isPresent(Identity identity) throws IOException {
        Boolean remembered = isPresent.get(identity);
        if (remembered != null) {
            return remembered;
        }
        boolean present = true;
        for (TeamState head : team.heads().isEmpty() ? List.of(team.current()) : team.heads()) {
            present = present && head.person(identity.address()).identity().equals(identity);
        }
        isPresent.put(identity, present);
        return present;
    }

    private static CloisterException ended(String how) {
        return CloisterException.noAccess("Your certificate " + how + ". Ask the team's auditor for a new one.");
    }
}
