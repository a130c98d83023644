package org.cloister.team.internal.member;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Holder;
import org.cloister.team.internal.format.KeyPage;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.history.GrantHistory;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Holding;

/** The way from a device's key to the attribute keys of its person. */
final class AttributeKeys implements AutoCloseable {
    /** Gives the device's delivery in a state, or says why it has none. */
    interface Deliveries {
        Delivery in(Team team, TeamState state) throws IOException;
    }

    private final Engine engine;
    private final Key deviceKey;
    private final Address address;
    private final Deliveries deliveries;
    private final Map<PublicKeys, Key> opened = new HashMap<>();

    /** The key stays the caller's. */
    AttributeKeys(Engine engine, Key deviceKey, Address address, Deliveries deliveries) {
        this.engine = engine;
        this.deviceKey = deviceKey;
        this.address = address;
        this.deliveries = deliveries;
    }

    /** In a fork, a branch on which their terms fit comes first. */
    HeldKey find(Team team, Id epoch, Terms sealedTo) throws IOException {
        List<HeldKey> found = new ArrayList<>();
        List<CloisterException> refusals = new ArrayList<>();
        for (TeamState state : team.heads()) {
            try {
                Optional<SignedAttributeEpoch> known = state.grants().epoch(epoch);
                if (known.isPresent()) {
                    HeldKey key = find(team, state, known.get(), sealedTo);
                    found.add(Holding.NONE.with(key.terms()).opens(sealedTo) ? 0 : found.size(), key);
                }
            } catch (CloisterException e) {
                refusals.add(e);
            }
        }
        if (!found.isEmpty()) {
            return found.getFirst();
        }
        team.gap().ifPresent(refusals::addFirst);
        throw Obstacles.gravest(refusals)
                .orElseGet(() -> CloisterException.syncing("The attribute epoch that this was sealed in has not"
                        + " arrived in " + team.known().folder().path()
                        + ". Let the team folder finish syncing, then try again."));
    }

    @Override
    public void close() {
        opened.values().forEach(Key::close);
    }

    private HeldKey find(Team team, TeamState state, SignedAttributeEpoch epoch, Terms sealedTo) throws IOException {
        Delivery delivery = deliveries.in(team, state);
        Holder holder = state.grants().holder(address).orElse(null);
        Terms terms =
                holder == null ? null : holder.holding().termsFor(sealedTo).orElse(null);
        if (holder == null || terms == null) {
            throw lacking(team, sealedTo);
        }
        byte[] sealed = sealedKey(team, holder, epoch.id(), terms);
        Key recipient = opened.get(holder.recipient());
        if (recipient == null) {
            recipient = holder.open(engine, deviceKey, delivery);
            opened.put(holder.recipient(), recipient);
        }
        AttributeKey key =
                new AttributeKey(recipient, holder.keyContext(team.known().id(), epoch.id(), terms), sealed);
        return new HeldKey(epoch.epoch(), key, terms);
    }

    private static byte[] sealedKey(Team team, Holder holder, Id epoch, Terms terms) throws IOException {
        for (Id next = holder.page(); next != null; ) {
            KeyPage.Run run = KeyPage.read(team.objects().read(next)).runOf(holder);
            Optional<byte[]> sealed = run.find(epoch, terms);
            if (sealed.isPresent()) {
                return sealed.get();
            }
            next = run.earlier();
        }
        throw Fields.malformed(Kind.KEY_PAGE);
    }

    private CloisterException lacking(Team team, Terms sealedTo) throws IOException {
        String needed = sealedTo instanceof Policy
                ? "This takes attributes that meet " + sealedTo
                : "This takes a key policy that " + sealedTo + " meet";
        String held = GrantHistory.dayOfLoss(
                        team, address, holding -> holding.termsFor(sealedTo).isPresent())
                .map(day -> " has had none since " + day)
                .orElse(" has none");
        return CloisterException.noAccess(needed + ", and " + address + held + ". Ask an administrator of "
                + team.known().name() + " for a grant; if they have made one, let the team folder finish syncing.");
    }
}
