package org.cloister.team.internal.log;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.Holder;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.format.Tree;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

/** The attribute epoch and the holders of a {@link TeamState}. All of it is public data, reached by hashes. */
public final class GrantState {
    private final Charter charter;
    private final ObjectSource objects;
    private final @Nullable Id epoch;
    private final Tree holders;

    GrantState(Charter charter, LogEntry entry, ObjectSource objects) {
        this.charter = charter;
        this.objects = objects;
        this.epoch = entry.attributeEpoch();
        this.holders = new Tree(objects, entry.holders());
    }

    /** The present epoch's. A team has none until its first grant. */
    public Optional<Id> epochId() {
        return Optional.ofNullable(epoch);
    }

    public Optional<SignedAttributeEpoch> epoch() throws IOException {
        return epoch == null ? Optional.empty() : epoch(epoch);
    }

    /** The present epoch or an earlier one. Empty for any other, such as one of another branch. */
    public Optional<SignedAttributeEpoch> epoch(Id wanted) throws IOException {
        return Optional.ofNullable(epochsBackTo(wanted).get(wanted));
    }

    /** The present epoch and all before it. */
    public Map<Id, SignedAttributeEpoch> epochs() throws IOException {
        return epochsBackTo(null);
    }

    public SignedAttributeEpoch requireEpoch() throws IOException {
        return epoch().orElseThrow(() -> CloisterException.invalidInput("The team " + charter.name()
                + " has granted no attributes yet, so it has no key to seal to. Ask an administrator to run"
                + " `cloister team grant`, or `cloister team rotate-attributes`."));
    }

    public Holding holdingOf(Address address) throws IOException {
        return holder(address).map(Holder::holding).orElse(Holding.NONE);
    }

    /** Those who hold anything. They need not have enrolled. */
    public SortedMap<Address, Holding> holdings() throws IOException {
        SortedMap<Address, Holding> holdings = new TreeMap<>();
        for (byte[] record : holders.all().values()) {
            Holder holder = Holder.read(record);
            holdings.put(holder.identity().address(), holder.holding());
        }
        return holdings;
    }

    public Optional<Holder> holder(Address address) throws IOException {
        Optional<byte[]> record = holders.get(Identity.positionOf(charter.team(), address));
        return record.isEmpty() ? Optional.empty() : Optional.of(Holder.read(record.get()));
    }

    private Map<Id, SignedAttributeEpoch> epochsBackTo(@Nullable Id last) throws IOException {
        Map<Id, SignedAttributeEpoch> found = new HashMap<>();
        Deque<Id> next = new ArrayDeque<>(epochId().stream().toList());
        while (!next.isEmpty() && !found.containsKey(last)) {
            Id id = next.remove();
            if (!found.containsKey(id)) {
                SignedAttributeEpoch read = SignedAttributeEpoch.readVouched(objects.read(id));
                found.put(id, read);
                next.addAll(read.record().parents());
            }
        }
        return found;
    }
}
