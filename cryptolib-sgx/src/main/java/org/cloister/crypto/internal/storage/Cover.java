package org.cloister.crypto.internal.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;

/**
 * The first record of a {@link Pack}, whose id is the pack's. It is not signed: in storage, all of it is a claim.
 *
 * @param isArchive whether it holds history alone, and no link that is a head
 * @param lowest the height of its lowest link
 * @param tips its links that none of its others follows
 * @param follows the links outside it that its own follow
 * @param body the hash of all that comes after the cover
 * @param bucketEnds for each bucket of the index, the number of rows up to its end
 */
public record Cover(
        boolean isArchive,
        long lowest,
        long highest,
        List<Id> tips,
        List<Id> follows,
        int bodyLength,
        Id body,
        List<Integer> bucketEnds) {

    static Cover read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.PACK_COVER, record);
        boolean isArchive = fields.flag(1);
        ByteBuffer heights = ByteBuffer.wrap(fields.bytes(2, 2 * Long.BYTES));
        Cover cover = new Cover(
                isArchive,
                heights.getLong(),
                heights.getLong(),
                fields.all(3, fields::id),
                fields.all(4, fields::id),
                fields.u32(5),
                fields.id(6),
                readEnds(fields));
        fields.check(cover.bucketEnds.getLast() <= cover.bodyLength / Pack.ROW_BYTES);
        fields.check(new HashSet<>(cover.tips).size() == cover.tips.size());
        return fields.end(cover);
    }

    byte[] bytes() {
        ByteBuffer heights = ByteBuffer.allocate(2 * Long.BYTES).putLong(lowest).putLong(highest);
        ByteBuffer ends = ByteBuffer.allocate(bucketEnds.size() * Integer.BYTES);
        bucketEnds.forEach(ends::putInt);
        return new Draft(Kind.PACK_COVER)
                .flag(1, isArchive)
                .bytes(2, heights.array())
                .all(3, tips.stream().map(Id::bytes).toList())
                .all(4, follows.stream().map(Id::bytes).toList())
                .u32(5, bodyLength)
                .id(6, body)
                .bytes(7, ends.array())
                .unsigned();
    }

    private static List<Integer> readEnds(Fields fields) throws CloisterException {
        ByteBuffer in = ByteBuffer.wrap(fields.bytes(7));
        fields.check(in.hasRemaining() && in.remaining() % Integer.BYTES == 0);
        List<Integer> ends = new ArrayList<>();
        for (int start = 0; in.hasRemaining(); start = ends.getLast()) {
            int end = in.getInt();
            fields.check(end >= start);
            ends.add(end);
        }
        return List.copyOf(ends);
    }
}
