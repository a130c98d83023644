package org.cloister.server.internal.monitor;

import java.nio.ByteBuffer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.format.Certificate;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.jspecify.annotations.Nullable;

/** A monitor's answer to a customer. Reading it checks each record against the charter, and nothing else. */
record MonitorProof(Shared shared, NonceTree.Path path) {
    /**
     * The part that is the same for a whole batch.
     *
     * @param certificate the auditor's, of the monitor's host
     * @param enclave the auditor's, of the team's enclave, if there is one
     */
    record Shared(
            TpmQuote quote,
            Charter charter,
            SignedAttributeEpoch epoch,
            MachineRecord certificate,
            @Nullable Certificate enclave) {}

    /** It covers the enclave's certificate, or a relay could swap one that says "unprotected" for an earlier one. */
    static byte[] qualifyingData(AttributeEpoch epoch, @Nullable Certificate enclave, Id root, int size) {
        byte[] certificate =
                enclave == null ? new byte[0] : enclave.record().id().bytes();
        byte[] count = ByteBuffer.allocate(Integer.BYTES).putInt(size).array();
        return Id.hash(Context.of(
                        "monitor-quote", epoch.team(), epoch.id(), epoch.publicKey(), certificate, root.bytes(), count))
                .bytes();
    }

    static MonitorProof read(byte[] message) throws CloisterException {
        Fields in = Fields.of(Kind.MONITOR_PROOF, message);
        TpmQuote quote = QuoteFields.read(Kind.MONITOR_PROOF, in);
        Charter charter = Charter.read(in.bytes(4));
        Shared shared = new Shared(
                quote,
                charter,
                SignedAttributeEpoch.read(charter.key(), in.bytes(5)),
                MachineRecord.read(charter, in.bytes(6)),
                in.has(7) ? Certificate.read(charter, in.bytes(7)) : null);
        return in.end(new MonitorProof(shared, new NonceTree.Path(in.u32(8), in.u32(9), in.all(10, in::id))));
    }

    byte[] bytes() {
        Draft draft = QuoteFields.start(Kind.MONITOR_PROOF, shared.quote())
                .bytes(4, shared.charter().record().bytes())
                .bytes(5, shared.epoch().record().bytes())
                .bytes(6, shared.certificate().record().bytes());
        Certificate enclave = shared.enclave();
        if (enclave != null) {
            draft.bytes(7, enclave.record().bytes());
        }
        return draft.u32(8, path.index())
                .u32(9, path.size())
                .all(10, path.siblings().stream().map(Id::bytes).toList())
                .unsigned();
    }
}
