package org.cloister.team.internal.model.machine;

import java.io.IOException;
import java.io.InputStream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.Code;

/** What a machine tells an auditor of itself. It proves nothing: its code must come from someone who is trusted. */
public record Machine(AttestationKey key, Pcrs pcrs) {
    private static final int MAX_BYTES = 2048;

    /** Reads a description, and refuses it unless it has this code. */
    public static Machine read(InputStream in, String source, Code code) throws IOException {
        byte[] record = in.readNBytes(MAX_BYTES);
        if (!Kind.MACHINE.isClaimedBy(record)) {
            throw CloisterException.invalidInput(
                    source + " does not describe a machine. Give the file that `cloister node init` wrote.");
        } else if (!codeOf(record).equals(code)) {
            throw CloisterException.damaged(source + " does not have that code: it is another machine's, or was"
                    + " altered. Check the code with whoever ran `cloister node init`.");
        }
        Fields fields = Fields.of(Kind.MACHINE, record);
        return fields.end(new Machine(
                AttestationKey.parse(fields.bytes(1)),
                Pcrs.decode(fields.bytes(2)).orElseThrow(() -> Fields.malformed(Kind.MACHINE))));
    }

    public byte[] bytes() {
        return new Draft(Kind.MACHINE)
                .bytes(1, key.bytes())
                .bytes(2, pcrs.bytes())
                .unsigned();
    }

    public Code code() {
        return codeOf(bytes());
    }

    private static Code codeOf(byte[] record) {
        return Code.of(Context.of("machine-code", record));
    }
}
