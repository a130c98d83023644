package org.cloister.team.internal.certificates;

import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.TlsRecord;
import org.cloister.team.internal.format.TlsRecord.Leaf;
import org.cloister.team.internal.format.TlsRecord.Revocation;
import org.cloister.team.internal.format.TlsRecord.Root;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.TlsCertificate;
import org.cloister.team.internal.model.TlsCertificate.Status;
import org.cloister.team.internal.tls.Der;

/**
 * The certificates that a team's auditor has issued and revoked. It only grows, and the profile keeps all that it has
 * verified, so storage cannot take a revocation back (R7). Not safe for several threads.
 */
public final class TlsLedger {
    /** Says whether a person still has the generation that a certificate was issued to. */
    interface Generations {
        boolean isPresent(Identity identity) throws IOException;
    }

    private final KnownTeam known;
    private final List<Root> roots = new ArrayList<>();
    private final Map<Id, Leaf> leaves = new HashMap<>();
    private final Set<Id> revoked = new HashSet<>();
    private final Set<Id> verified = new HashSet<>();
    private final Set<Id> forged = new HashSet<>();
    private boolean isWhole;

    public TlsLedger(KnownTeam known) throws IOException {
        this.known = known;
        List<CloisterException> unread = new ArrayList<>();
        in(known.kept()).readEach(unread, (id, record) -> {
            add(TlsRecord.read(known.charter(), record));
            verified.add(id);
        });
        if (!unread.isEmpty()) {
            throw unread.getFirst(); // It may be the only copy of a revocation.
        }
        update();
    }

    /** The team's authorities, oldest first. There is a second only if the auditor could not see the first. */
    public List<X509Certificate> authorities() {
        return roots().stream().map(Root::certificate).toList();
    }

    /** People's before servers', then by name and expiry. */
    public List<TlsCertificate> list(TeamState state, Instant now) throws IOException {
        List<TlsCertificate> all = new ArrayList<>();
        for (Leaf leaf : leaves.values()) {
            all.add(describe(leaf, statusOf(leaf, generationsIn(state), now)));
        }
        all.sort(Comparator.comparing(TlsCertificate::isServer)
                .thenComparing(each -> each.names().getFirst())
                .thenComparing(TlsCertificate::expires)
                .thenComparing(TlsCertificate::serial));
        return all;
    }

    boolean isRevoked(X509Certificate certificate) {
        return revoked.contains(Der.fingerprint(certificate));
    }

    /** Takes in what is new in storage. What is forged, damaged or still syncing is passed over. */
    void update() throws IOException {
        isWhole = false;
        boolean sawAll = true;
        RecordFolder stored = in(known.folder());
        for (Map.Entry<Id, List<Path>> claim : stored.list().entrySet()) {
            Id id = claim.getKey();
            if (!verified.contains(id) && !forged.contains(id)) {
                byte[] bytes;
                try {
                    bytes = stored.read(id, claim.getValue());
                } catch (CloisterException _) {
                    sawAll = false;
                    continue;
                }
                take(id, bytes);
            }
        }
        isWhole = sawAll;
    }

    /** Whether the last update could read every file. If not, one may yet be completed under the name that it has. */
    boolean isWhole() {
        return isWhole;
    }

    List<Root> roots() {
        return roots.stream()
                .sorted(Comparator.comparing(root -> root.certificate().getNotBefore()))
                .toList();
    }

    List<Leaf> leaves() {
        return List.copyOf(leaves.values());
    }

    /** By all its bytes, so that a second encoding of a revoked certificate is no certificate at all. */
    Optional<Leaf> find(X509Certificate certificate) {
        return Optional.ofNullable(leaves.get(Der.fingerprint(certificate)));
    }

    /** Those who have a certificate that their removal or reset would void. */
    public Set<Address> holders(TeamState state) throws IOException {
        Set<Address> holders = new HashSet<>();
        for (Leaf leaf : leaves.values()) {
            Identity holder = leaf.holder();
            if (holder != null && generationsIn(state).isPresent(holder)) {
                holders.add(holder.address());
            }
        }
        return holders;
    }

    Status statusOf(Leaf leaf, Generations generations, Instant now) throws IOException {
        Identity holder = leaf.holder();
        if (isRevoked(leaf.certificate())) {
            return Status.REVOKED;
        } else if (holder != null && !generations.isPresent(holder)) {
            return Status.VOID;
        }
        return now.isAfter(leaf.certificate().getNotAfter().toInstant()) ? Status.EXPIRED : Status.VALID;
    }

    public Set<Id> forged() {
        return forged;
    }

    static TlsCertificate describe(Leaf leaf, Status status) {
        Identity holder = leaf.holder();
        return new TlsCertificate(
                leaf.certificate().getSerialNumber().toString(16),
                holder == null,
                holder == null ? leaf.hosts() : List.of(holder.address().text()),
                leaf.certificate().getNotAfter().toInstant(),
                status);
    }

    public static RecordFolder in(TeamFolder folder) {
        return new RecordFolder(folder.path().resolve("tls"), "");
    }

    private static Generations generationsIn(TeamState state) {
        return identity -> state.person(identity.address()).identity().equals(identity);
    }

    private void take(Id id, byte[] bytes) throws IOException {
        TlsRecord record;
        try {
            record = TlsRecord.read(known.charter(), bytes);
        } catch (CloisterException e) {
            if (e.reason() == CloisterException.Reason.UNSUPPORTED) {
                throw e; // The auditor has signed it, and it may be a revocation.
            }
            forged.add(id);
            return;
        }
        in(known.kept()).write(bytes);
        add(record);
        verified.add(id);
    }

    private void add(TlsRecord record) {
        switch (record) {
            case Root root -> roots.add(root);
            case Leaf leaf -> leaves.put(Der.fingerprint(leaf.certificate()), leaf);
            case Revocation revocation -> revoked.addAll(revocation.fingerprints());
        }
    }
}
