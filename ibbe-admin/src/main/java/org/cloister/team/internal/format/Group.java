package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;

/**
 * A group as one log entry leaves it.
 *
 * @param partitionSize 0 if it follows the group's size
 */
public record Group(Id id, String name, Id epoch, Id manifest, int size, int partitionSize, boolean deleted) {
    static final int MAX_MEMBERS = 10_000_000;

    public static Group read(Id id, byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.GROUP, record);
        return fields.end(new Group(
                id,
                fields.text(1),
                fields.id(2),
                fields.id(3),
                fields.u32(4),
                fields.has(5) ? fields.u32(5) : 0,
                fields.flag(6)));
    }

    /** The same under a name that tells it from its namesakes. */
    public Group setApart() {
        return new Group(id, name + "~" + id.toString().substring(0, 8), epoch, manifest, size, partitionSize, deleted);
    }
}
