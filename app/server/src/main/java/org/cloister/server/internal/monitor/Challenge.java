package org.cloister.server.internal.monitor;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.machine.Selection;

/** What a monitor asks a node to quote. */
record Challenge(Id team, Id nonce, Selection selection) {
    static Challenge read(byte[] message) throws CloisterException {
        Fields in = Fields.of(Kind.CHALLENGE, message);
        Id team = in.id(1);
        Id nonce = in.id(2);
        int mask = in.u32(3);
        in.check(Selection.isMask(mask));
        return in.end(new Challenge(team, nonce, new Selection(mask)));
    }

    byte[] bytes() {
        return new Draft(Kind.CHALLENGE)
                .id(1, team)
                .id(2, nonce)
                .u32(3, selection.mask())
                .unsigned();
    }
}
