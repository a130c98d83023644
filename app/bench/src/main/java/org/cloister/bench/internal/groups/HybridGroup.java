package org.cloister.bench.internal.groups;

import static org.cloister.crypto.internal.enclave.Instruments.PUBLIC_KEY_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.enclave.Instruments;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.disk.Disk;

/**
 * The baseline: the group's key wrapped for each member. A removal wraps a new key for all who stay, under one
 * ephemeral key, and an addition wraps the present key once.
 *
 * <p>Where there is a choice, it is made in the baseline's favour. The members and their public keys stay in memory, no
 * state is read back or verified before a change, and members are told which entry is the newest.
 */
final class HybridGroup implements Subject {
    private static final Context COMMITMENT = Context.of("hybrid-commitment");
    private static final Context PREVIOUS = Context.of("hybrid-previous");

    private final Engine engine;
    private final Instruments instruments;
    private final Path folder;
    private final HybridStore store;
    private final Map<Address, Key> realKeys;
    private final Map<Address, byte[]> members = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom();
    private Key groupKey;

    HybridGroup(Engine engine, Path folder) {
        this.engine = engine;
        this.instruments = new Instruments(engine);
        this.folder = folder;
        this.store = new HybridStore(engine, folder);
        this.realKeys = Map.of(READER, engine.generate(), LEAVER, engine.generate());
        this.groupKey = engine.generate();
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public void create(Collection<Address> people) throws IOException {
        members.clear();
        skip(people, List.of());
        rotate();
    }

    @Override
    public void add(Address person) throws IOException {
        byte[] publicKey = publicKeyOf(person);
        members.put(person, publicKey);
        try (Key ephemeral = engine.generate()) {
            store.writeAddition(page(ephemeral, List.of(Map.entry(person, publicKey))));
        }
    }

    @Override
    public void remove(Address member) throws IOException {
        members.remove(member);
        rotate();
    }

    @Override
    public void rotate() throws IOException {
        try (Key previous = groupKey;
                Key ephemeral = engine.generate()) {
            groupKey = engine.generate();
            List<Id> pages = new ArrayList<>();
            for (var part : HybridStore.paginate(members)) {
                pages.add(store.writePage(page(ephemeral, part)));
            }
            store.writeEpoch(engine.commit(groupKey, COMMITMENT), engine.wrap(groupKey, PREVIOUS, previous), pages);
        }
    }

    @Override
    public void skip(Collection<Address> joined, Collection<Address> left) {
        left.forEach(members::remove);
        joined.forEach(person -> members.put(person, publicKeyOf(person)));
    }

    @Override
    public boolean opens(Address person) throws IOException {
        Optional<HybridStore.Found> found = store.find(person);
        if (found.isEmpty()) {
            return false;
        }
        Key own = Objects.requireNonNull(realKeys.get(person));
        try (Key key = instruments
                .unwrap(own, found.get().sender(), found.get().wrap())
                .orElse(null)) {
            return key != null
                    && Arrays.equals(engine.commit(key, COMMITMENT), found.get().commitment());
        }
    }

    @Override
    public void close() throws IOException {
        Disk.deleteTree(folder);
    }

    private byte[] page(Key ephemeral, List<Map.Entry<Address, byte[]>> people) {
        ByteBuffer recipients = ByteBuffer.allocate(people.size() * PUBLIC_KEY_BYTES);
        people.forEach(person -> recipients.put(person.getValue()));
        return HybridStore.page(
                instruments.publicKey(ephemeral),
                people.stream().map(Map.Entry::getKey).toList(),
                instruments.wrap(ephemeral, groupKey, recipients.array()));
    }

    /** Any 32 bytes are an X25519 key, and cost the same to wrap for. */
    private byte[] publicKeyOf(Address person) {
        Key real = realKeys.get(person);
        if (real != null) {
            return instruments.publicKey(real);
        }
        byte[] key = new byte[PUBLIC_KEY_BYTES];
        random.nextBytes(key);
        return key;
    }
}
