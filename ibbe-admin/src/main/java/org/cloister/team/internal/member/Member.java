package org.cloister.team.internal.member;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.Obstacles;
import org.cloister.team.internal.format.Delivery;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Manifest;
import org.cloister.team.internal.format.Partition;
import org.cloister.team.internal.format.Person;
import org.cloister.team.internal.history.History;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;
import org.cloister.team.internal.model.Address;

/**
 * This profile's device in one team, unlocked: the way from its key to the keys of its groups and attributes. The keys
 * that it hands out stay its own. Not safe for several threads.
 */
public final class Member implements AutoCloseable {
    private static final int SHORT_LOG = 500;

    private final KnownTeam known;
    private final Engine engine;
    private final Device device;
    private final Key deviceKey;
    private final GroupKeys keys;
    private final AttributeKeys attributeKeys;

    public Member(KnownTeam known, OwnDevice own, Engine engine, Key profileKey) throws CloisterException {
        this.known = known;
        this.engine = engine;
        this.device = own.device();
        this.deviceKey = own.unlock(engine, profileKey);
        this.keys = new GroupKeys(engine);
        this.attributeKeys =
                new AttributeKeys(engine, deviceKey, device.identity().address(), this::delivery);
    }

    /**
     * Gets a group's newest key; in a fork, that of every branch that has this member.
     *
     * <p>If it fails for any reason but {@code NO_ACCESS}, the key that the profile kept last time is held all the same,
     * so that what was readable stays readable while the team folder is behind or out of reach.
     *
     * @param name what to call the group in a refusal
     */
    public void enter(Team team, Id group, String name) throws IOException {
        List<CloisterException> refusals = new ArrayList<>();
        for (TeamState state : team.heads()) {
            try {
                enter(team, state, group, name);
            } catch (CloisterException e) {
                refusals.add(e);
            }
        }
        if (refusals.size() == team.heads().size()) {
            team.obstacle().ifPresent(refusals::addFirst);
            refuse(team, group, name, Obstacles.gravest(refusals).orElseThrow());
        }
    }

    /** The key of one of a group's epochs, if a key that {@link #enter} got leads to it. */
    public Optional<Key> keyOf(GroupEpoch epoch, Team team) throws IOException {
        return keys.reach(epoch, team);
    }

    /**
     * Their key for an attribute epoch, of the form that is tried on data sealed to these terms. It is for what they hold
     * now, however old the epoch, and may fall short.
     */
    public HeldKey attributeKey(Team team, Id epoch, Terms sealedTo) throws IOException {
        return attributeKeys.find(team, epoch, sealedTo);
    }

    /** The team's word that this device is enrolled. */
    public Delivery delivery(Team team, TeamState state) throws IOException {
        Address address = device.identity().address();
        Person person = state.person(address);
        Id delivery = person.deliveries().get(device.keys());
        if (!person.identity().equals(device.identity())) {
            throw CloisterException.noAccess("This device is no longer enrolled in " + known.name()
                    + ". To ask again, run `cloister team join`.");
        }
        if (delivery == null) {
            throw CloisterException.noAccess("This device has not been approved for " + address + " in " + known.name()
                    + " yet. Tell the team's auditor, or else its administrator, its code, " + device.code(known.id())
                    + "; if they have approved it, let the team folder finish syncing.");
        }
        return Delivery.read(known.charter().key(), team.objects().read(delivery));
    }

    public Address address() {
        return device.identity().address();
    }

    public SignedRecord sign(Draft draft, Id scope) {
        return draft.sign(scope, engine, deviceKey);
    }

    @Override
    public void close() {
        keys.close();
        attributeKeys.close();
        deviceKey.close();
    }

    private void enter(Team team, TeamState state, Id id, String name) throws IOException {
        Group group = state.group(id)
                .orElseThrow(() -> CloisterException.syncing("The group " + name + " has not arrived in "
                        + known.folder().path() + ". Let the team folder finish syncing, then try again."));
        // Only a new epoch ends a membership, so the key of the present one settles the question.
        if (keys.get(group.epoch()).isEmpty()) {
            recall(id, Optional.of(group.epoch()));
        }
        if (keys.get(group.epoch()).isEmpty()) {
            decrypt(team, state, group);
        }
    }

    private void decrypt(Team team, TeamState state, Group group) throws IOException {
        Delivery delivery = delivery(team, state);
        Address address = device.identity().address();
        Manifest.Slot slot =
                state.manifestOf(group).slotFor(state.positionOf(address)).orElseThrow(() -> outsider(group));
        Partition partition = state.partitionIn(slot);
        if (!partition.members().contains(device.identity())) {
            throw outsider(group);
        }
        GroupEpoch epoch = state.epochOf(group);
        byte[] powers = team.objects().read(known.charter().powers());
        try (Key partitionKey = partition
                .open(engine, deviceKey, delivery, group.id(), powers)
                .orElseThrow(() -> Fields.malformed(Kind.PARTITION))) {
            keys.add(epoch, slot.unwrapGroupKey(engine, partitionKey, known.id(), epoch.id()));
        }
        keep(epoch);
    }

    private CloisterException outsider(Group group) {
        return CloisterException.noAccess(device.identity().address() + " is not a member of " + group.name()
                + ". Ask an administrator of " + known.name() + " to add you; if they have, let the team folder"
                + " finish syncing.");
    }

    /**
     * The log alone can tell of a removal, before the state that follows from it has arrived. A long one is read only
     * for someone who has had the group's key, since a member of a vault's second group is refused by its first each time.
     */
    private void refuse(Team team, Id group, String name, CloisterException cause) throws IOException {
        CloisterException refusal = cause;
        try {
            if (Files.exists(known.groupKeyFile(group)) || team.newest().entry().height() < SHORT_LOG) {
                refusal = new History(team)
                        .removalOf(device.identity(), group, name)
                        .orElse(cause);
            }
        } catch (CloisterException e) {
            cause.addSuppressed(e);
        }
        if (refusal.reason() == CloisterException.Reason.NO_ACCESS) {
            Files.deleteIfExists(known.groupKeyFile(group));
        } else {
            recall(group, Optional.empty());
        }
        throw refusal;
    }

    private void keep(GroupEpoch epoch) {
        byte[] wrapped =
                engine.wrap(deviceKey, keptContext(epoch), keys.get(epoch.id()).orElseThrow());
        try {
            DurableFiles.write(
                    known.groupKeyFile(epoch.group()),
                    new Draft(Kind.KEPT_GROUP_KEY)
                            .bytes(1, epoch.record().bytes())
                            .bytes(2, wrapped)
                            .unsigned());
        } catch (IOException e) {
            // A full disk must not lock the member out. The next unlock decrypts the partition again.
        }
    }

    private void recall(Id group, Optional<Id> onlyEpoch) throws IOException {
        Optional<byte[]> record = DurableFiles.readIfPresent(known.groupKeyFile(group));
        if (record.isEmpty()) {
            return;
        }
        try {
            Fields fields = Fields.of(Kind.KEPT_GROUP_KEY, record.get());
            GroupEpoch epoch = GroupEpoch.read(known.charter().key(), fields.bytes(1));
            if (onlyEpoch.orElse(epoch.id()).equals(epoch.id())) {
                keys.add(epoch, engine.unwrap(deviceKey, keptContext(epoch), fields.end(fields.bytes(2))));
            }
        } catch (CloisterException e) {
            // Damaged, or kept by a device that this profile has since replaced: the team folder has the key too.
        }
    }

    private Context keptContext(GroupEpoch epoch) {
        return Context.of("kept-group-key", known.id().bytes(), epoch.id().bytes());
    }
}
