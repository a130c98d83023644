package org.cloister.team.internal.machine;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Scratch;
import org.cloister.team.internal.machine.Register.Configuration;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.publish.Proposer;

/**
 * Has the enclave make keys for nodes, once for each set of attributes and epoch. Such a key is sealed to a holder key
 * of its own, so that serving one more node costs only sealing that. It decides nothing: the caller has attested the
 * node. Safe for several threads.
 */
public final class MachineKeys implements AutoCloseable {
    /** A user's key that is sealed to a holder key under {@link #contextOf}, and the holder key sealed to one node. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sealed(byte[] userKey, byte[] holder) {}

    private record Slot(Id epoch, Attributes attributes) {}

    /** Under 90 KB each, and usually one. */
    private static final int MAX_CACHED = 1024;

    private final Engine engine;
    private final Authority authority;
    private final byte[] sealedAuthority;
    private final Key passKey;
    private final Key holders;
    private final SequencedMap<Slot, byte[]> cache = new LinkedHashMap<>();

    /** The engine must be the one that sealed the authority. The key stays the caller's. */
    public MachineKeys(KnownTeam known, Engine engine, Key profileKey) throws IOException {
        this.engine = engine;
        this.authority = Proposer.requireAuthority(engine);
        this.sealedAuthority = new Custody(known).sealedAuthority();
        this.passKey = Proposer.passKey(engine, profileKey);
        this.holders = engine.generate();
    }

    public static Context contextOf(Id team, Id epoch) {
        return Context.of("machine-key", team.bytes(), epoch.bytes());
    }

    /**
     * A key for the holder of {@code node}'s private keys, which opens under this context alone.
     *
     * @throws IllegalArgumentException if the node's key is of low order
     */
    public Sealed seal(Configuration configuration, SignedAttributeEpoch epoch, PublicKeys node, Context context)
            throws IOException {
        Context slot = Context.of(
                "machine-holder", epoch.id().bytes(), configuration.attributes().bytes());
        try (Key holder = engine.derive(holders, slot)) {
            return new Sealed(userKey(configuration, epoch, holder), engine.seal(node, context, holder));
        }
    }

    @Override
    public void close() {
        holders.close();
        passKey.close();
    }

    private synchronized byte[] userKey(Configuration configuration, SignedAttributeEpoch epoch, Key holder)
            throws IOException {
        Slot slot = new Slot(epoch.id(), configuration.attributes());
        byte[] key = cache.get(slot);
        if (key == null) {
            Authority.MachineRequest request = new Authority.MachineRequest(
                    epoch.id().bytes(),
                    configuration.certificates().stream()
                            .map(SignedRecord::bytes)
                            .toList(),
                    configuration.attributes(),
                    engine.publicKeys(holder));
            key = authority.issueToMachine(
                    passKey,
                    sealedAuthority,
                    request,
                    new Scratch(_ -> epoch.record().bytes()));
        }
        cache.putLast(slot, key);
        if (cache.size() > MAX_CACHED) {
            cache.pollFirstEntry();
        }
        return key;
    }
}
