package org.cloister.team.internal.format;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;

/** Some of a group's members, and a key broadcast to exactly them. */
public final class Partition {
    private final List<Identity> members;
    private final Id membersHash;
    private final byte[] header;
    private final byte[] wrappedKey;

    private Partition(Fields fields) throws CloisterException {
        byte[] list = fields.bytes(1);
        members = Identity.decode(fields, list);
        membersHash = Id.hash(list);
        header = fields.bytes(2, Broadcast.HEADER_BYTES);
        wrappedKey = fields.bytes(3, Engine.WRAPPED_BYTES);
        fields.check(!members.isEmpty() && members.size() <= Broadcast.MAX_MEMBERS);
    }

    public static Partition read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.PARTITION, record);
        return fields.end(new Partition(fields));
    }

    public List<Identity> members() {
        return members;
    }

    /**
     * Decrypts the broadcast as the delivery's device, and unwraps the partition key with it.
     *
     * @param powers the record that the charter names
     * @return empty if the user key is not that of a member
     */
    public Optional<Key> open(Engine engine, Key deviceKey, Delivery delivery, Id group, byte[] powers)
            throws CloisterException {
        Id team = delivery.record().scope();
        Broadcast broadcast = broadcastTo(delivery.device().identity(), team, powers);
        Optional<Key> opened = Schemes.of(engine)
                .openBroadcast(deviceKey, delivery.device().userKeyContext(team), delivery.sealedUserKey(), broadcast);
        if (opened.isEmpty()) {
            return opened;
        }
        try (Key broadcastKey = opened.get()) {
            Context context = Context.of("partition", team.bytes(), group.bytes(), membersHash.bytes(), header);
            return engine.unwrap(broadcastKey, context, wrappedKey);
        }
    }

    private Broadcast broadcastTo(Identity reader, Id team, byte[] powersRecord) throws CloisterException {
        Fields fields = Fields.of(Kind.POWERS, powersRecord);
        byte[] powers = fields.end(fields.bytes(1, Broadcast.MAX_MEMBERS * Broadcast.POWER_BYTES));
        List<Identity> others =
                members.stream().filter(member -> !member.equals(reader)).toList();
        ByteBuffer scalars = ByteBuffer.allocate(others.size() * Broadcast.SCALAR_BYTES);
        others.forEach(other -> scalars.put(other.scalar(team)));
        return new Broadcast(header, scalars.array(), Arrays.copyOf(powers, others.size() * Broadcast.POWER_BYTES));
    }
}
