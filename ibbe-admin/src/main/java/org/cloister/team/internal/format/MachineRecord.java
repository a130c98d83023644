package org.cloister.team.internal.format;

import java.time.Instant;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.jspecify.annotations.Nullable;

/**
 * One link of the auditor's register of machines: a certificate, or the withdrawal of some.
 *
 * @param certified null in a withdrawal
 */
public record MachineRecord(SignedRecord record, @Nullable Certified certified, List<Id> withdrawn) {
    private static final Kind KIND = Kind.MACHINE_RECORD;
    private static final int NODE = 1;
    private static final int SOFTWARE = 2;
    private static final int MONITOR = 3;
    private static final int WITHDRAWAL = 4;

    public static Draft certifying(Certified certified, Instant time) {
        Draft draft = new Draft(KIND).time(1, time);
        return switch (certified) {
            case Certified.Node node ->
                draft.u8(2, NODE)
                        .text(3, node.name())
                        .bytes(4, node.attributes().bytes())
                        .bytes(5, node.key().bytes());
            case Certified.Software software ->
                draft.u8(2, SOFTWARE)
                        .text(3, software.name())
                        .bytes(4, software.attributes().bytes())
                        .bytes(6, software.pcrs().bytes());
            case Certified.Monitor monitor ->
                draft.u8(2, MONITOR)
                        .text(3, monitor.name())
                        .bytes(5, monitor.machine().key().bytes())
                        .bytes(6, monitor.machine().pcrs().bytes())
                        .time(7, monitor.expires());
        };
    }

    public static Draft withdrawing(List<Id> certificates, Instant time) {
        return new Draft(KIND)
                .time(1, time)
                .u8(2, WITHDRAWAL)
                .all(8, certificates.stream().map(Id::bytes).toList());
    }

    /** Verifies a record that comes without its register. */
    public static MachineRecord read(Charter charter, byte[] bytes) throws CloisterException {
        return read(Envelope.require(
                KIND, bytes, charter.team(), charter.auditorKey().bytes()));
    }

    public static MachineRecord read(SignedRecord record) throws CloisterException {
        Fields in = record.fields(KIND);
        in.time(1);
        Certified certified = switch (in.u8(2)) {
            case NODE -> {
                String name = in.text(3);
                Attributes attributes = attributes(in);
                yield new Certified.Node(name, AttestationKey.parse(in.bytes(5)), attributes);
            }
            case SOFTWARE -> {
                String name = in.text(3);
                Attributes attributes = attributes(in);
                yield new Certified.Software(name, pcrs(in), attributes);
            }
            case MONITOR ->
                new Certified.Monitor(in.text(3), new Machine(AttestationKey.parse(in.bytes(5)), pcrs(in)), in.time(7));
            case WITHDRAWAL -> null;
            default -> throw Fields.malformed(KIND);
        };
        return in.end(new MachineRecord(record, certified, certified == null ? in.all(8, in::id) : List.of()));
    }

    private static Attributes attributes(Fields in) throws CloisterException {
        if (Terms.decode(in.bytes(4)).orElse(null) instanceof Attributes attributes) {
            return attributes;
        }
        throw Fields.malformed(KIND);
    }

    private static Pcrs pcrs(Fields in) throws CloisterException {
        return Pcrs.decode(in.bytes(6)).orElseThrow(() -> Fields.malformed(KIND));
    }
}
