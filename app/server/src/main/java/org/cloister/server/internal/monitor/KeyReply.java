package org.cloister.server.internal.monitor;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.machine.MachineKeys;

/** A monitor's answer to a node that it has attested. The epoch is the charter's team's; who that is, the node checks. */
record KeyReply(Charter charter, SignedAttributeEpoch epoch, Attributes attributes, MachineKeys.Sealed key) {
    static KeyReply read(byte[] message) throws CloisterException {
        Fields in = Fields.of(Kind.KEY_REPLY, message);
        Charter charter = Charter.read(in.bytes(1));
        SignedAttributeEpoch epoch = SignedAttributeEpoch.read(charter.key(), in.bytes(2));
        if (!(Terms.decode(in.bytes(3)).orElse(null) instanceof Attributes attributes)) {
            throw Fields.malformed(Kind.KEY_REPLY);
        }
        return in.end(new KeyReply(
                charter, epoch, attributes, new MachineKeys.Sealed(in.bytes(4), in.bytes(5, Engine.SEALED_BYTES))));
    }

    byte[] bytes() {
        return new Draft(Kind.KEY_REPLY)
                .bytes(1, charter.record().bytes())
                .bytes(2, epoch.record().bytes())
                .bytes(3, attributes.bytes())
                .bytes(4, key.userKey())
                .bytes(5, key.holder())
                .unsigned();
    }
}
