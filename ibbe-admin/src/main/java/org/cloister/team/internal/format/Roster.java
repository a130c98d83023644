package org.cloister.team.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;

/** The people whom a change names, by position: a few in the change itself, more in objects of their own. */
public record Roster(int size, List<Identity> inline, List<Id> pages) {
    static final int MAX_INLINE = 64;

    public static Roster of(Identity identity) {
        return new Roster(1, List.of(identity), List.of());
    }

    static Roster read(Fields change) throws CloisterException {
        int size = change.u32(6);
        boolean isInline = size <= MAX_INLINE;
        List<Identity> inline = isInline ? Identity.decode(change, change.bytes(7)) : List.of();
        List<Id> pages = isInline ? List.of() : change.all(8, change::id);
        change.check(isInline ? inline.size() == size : size <= Group.MAX_MEMBERS && !pages.isEmpty());
        // A page that was named again and again would make gigabytes of a small change.
        change.check(new HashSet<>(pages).size() == pages.size());
        return new Roster(size, inline, pages);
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
            fields.check(identities.size() <= size);
        }
        if (identities.size() != size) {
            throw Fields.malformed(Kind.ROSTER);
        }
        return identities;
    }
}
