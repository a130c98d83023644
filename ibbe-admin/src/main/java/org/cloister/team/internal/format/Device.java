package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Code;

/** One person's keys on one machine. The auditor approves the identity and the keys together. */
public record Device(Identity identity, PublicKeys keys) {
    /** Reads an identity, and the keys in the field after it. */
    public static Device read(Fields fields, int tag) throws CloisterException {
        return new Device(Identity.read(fields, tag), fields.publicKeys(tag + 1));
    }

    public Code code(Id team) {
        return Code.of(context("device-code", team));
    }

    Context userKeyContext(Id team) {
        return context("user-key", team);
    }

    private Context context(String label, Id team) {
        return Context.of(label, team.bytes(), identity.bytes(), keys.bytes());
    }
}
