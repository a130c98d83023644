package org.cloister.team.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;

/** The people whom a change names, by position: a few in the change itself, more in objects of their own. */
public record Roster(int size, List<Identity> inline, List<Id> pages) {
    public static Roster of(Identity identity) {
        return new Roster(1, List.of(identity), List.of());
    }

    static Roster read(Fields change) throws CloisterException {
        return new Roster(
                change.u32(6),
                change.has(7) ? Identity.decode(change, change.bytes(7)) : List.of(),
                change.all(8, change::id));
    }

    void writeTo(Draft change) {
        change.u32(6, size);
        if (pages.isEmpty()) {
            change.bytes(7, Identity.encode(inline));
        }
        pages.forEach(page -> change.id(8, page));
    }

    public List<Identity> load(ObjectSource objects) throws IOException {
        List<Identity> identities = new ArrayList<>(inline);
        for (Id page : pages) {
            Fields fields = Fields.of(Kind.ROSTER, objects.read(page));
            identities.addAll(fields.end(Identity.decode(fields, fields.bytes(1))));
        }
        return identities;
    }
}
