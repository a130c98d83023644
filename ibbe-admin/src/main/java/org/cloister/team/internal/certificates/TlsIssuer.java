package org.cloister.team.internal.certificates;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.TlsRecord;
import org.cloister.team.internal.format.TlsRecord.Leaf;
import org.cloister.team.internal.format.TlsRecord.Revocation;
import org.cloister.team.internal.format.TlsRecord.Root;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Credential;
import org.cloister.team.internal.model.TlsCertificate;
import org.cloister.team.internal.tls.Der;
import org.cloister.team.internal.tls.Hosts;
import org.cloister.team.internal.tls.Mint;

/** The auditor as the team's certificate authority, which comes into being with its first certificate. */
public final class TlsIssuer {
    /** Apple's systems refuse a server's certificate that lasts over 825 days, the hour for slow clocks included. */
    private static final Duration LONGEST_LIFE = Duration.ofDays(824);

    /** Gets a credential before any server would accept it. If this fails, nothing has been issued. */
    public interface Recipient {
        void take(Credential credential) throws IOException;
    }

    private final KnownTeam known;
    private final Engine engine;
    private final Key auditorKey;
    private final Instant now;

    /** Any engine will do. The key stays the caller's. */
    public TlsIssuer(KnownTeam known, Engine engine, Key auditorKey, Instant now) {
        this.known = known;
        this.engine = engine;
        this.auditorKey = auditorKey;
        this.now = now;
    }

    /** It names the person's present generation, so that their removal or reset voids it. */
    public Credential toClient(Address address, Duration life, Recipient recipient) throws IOException {
        checkLife(life);
        Identity holder = Team.read(known).current().person(address).identity();
        Credential credential = mint().forClient(address, now, life);
        recipient.take(credential);
        publish(new Leaf(credential.certificate(), holder, List.of()));
        return credential;
    }

    public Credential toServer(List<String> typedHosts, Duration life, Recipient recipient) throws IOException {
        checkLife(life);
        List<String> hosts = Hosts.check(typedHosts);
        Credential credential = mint().forServer(hosts, now, life);
        recipient.take(credential);
        publish(new Leaf(credential.certificate(), null, hosts));
        return credential;
    }

    /** For a server in this process. Its key is never stored, so there is nothing to list or to revoke. */
    public Credential toThisProcess(List<String> typedHosts) throws IOException {
        List<String> hosts = Hosts.check(typedHosts);
        return mint().forServer(hosts, now, LONGEST_LIFE);
    }

    /**
     * Revokes the certificate that has a serial number, or all that have an address or a host's name. A log that is
     * forked or behind does not hold this up.
     */
    public List<TlsCertificate> revoke(String serialOrName) throws IOException {
        String wanted = serialOrName.contains("@")
                ? Address.parse(serialOrName).text()
                : serialOrName.strip().toLowerCase(Locale.ROOT);
        List<Leaf> leaves = new TlsLedger(known)
                .leaves().stream()
                        .filter(leaf -> revoked(leaf).serial().equals(wanted)
                                || revoked(leaf).names().contains(wanted))
                        .toList();
        if (leaves.isEmpty()) {
            throw CloisterException.invalidInput("No certificate of " + known.name() + " has the serial number or name "
                    + serialOrName + ". `cloister team certificate list` shows them.");
        }
        List<Id> fingerprints =
                leaves.stream().map(Leaf::certificate).map(Der::fingerprint).toList();
        publish(new Revocation(now, fingerprints));
        return leaves.stream().map(TlsIssuer::revoked).toList();
    }

    private Mint mint() throws IOException {
        return FolderLock.during(known.home(), () -> {
            List<Root> roots = new TlsLedger(known).roots();
            if (!roots.isEmpty()) {
                return roots.getFirst().open(known.id(), engine, auditorKey);
            }
            Mint mint = Mint.found(known.name(), known.code().toString(), now);
            publish(Root.of(mint, known.id(), engine, auditorKey));
            return mint;
        });
    }

    /** Storage first: the profile must not show as done what no server can learn of. */
    private void publish(TlsRecord record) throws IOException {
        Team.read(known).requireInReach();
        byte[] signed = record.draft().sign(known.id(), engine, auditorKey).bytes();
        TlsLedger.in(known.folder()).write(signed);
        TlsLedger.in(known.kept()).write(signed);
    }

    private static TlsCertificate revoked(Leaf leaf) {
        return TlsLedger.describe(leaf, TlsCertificate.Status.REVOKED);
    }

    private static void checkLife(Duration life) throws CloisterException {
        if (!life.isPositive() || life.compareTo(LONGEST_LIFE) > 0) {
            throw CloisterException.invalidInput("A certificate lasts from 1 to " + LONGEST_LIFE.toDays() + " days.");
        }
    }
}
