package org.cloister.crypto.internal.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.scheme.Authority;

/** The authority's operations, as general calls. */
final class NativeAuthority implements Authority {
    private final Enclave enclave;
    private final EngineKind kind;

    NativeAuthority(Enclave enclave, EngineKind kind) {
        this.enclave = enclave;
        this.kind = kind;
    }

    @Override
    public Founding setUp(Key passKey, Terms terms, Instant time, Storage storage) throws IOException {
        List<byte[]> values = call(
                storage,
                Operation.SET_UP,
                handle(passKey),
                seconds(time),
                terms.teamName().getBytes(UTF_8),
                terms.administrator().getBytes(UTF_8),
                terms.auditorKey(),
                new byte[] {(byte) (terms.twoPerson() ? 1 : 0)});
        return new Founding(values.get(0), values.get(1));
    }

    @Override
    public byte[] apply(Key passKey, byte[] sealedAuthority, Proposal proposal, Storage storage) throws IOException {
        List<byte[]> values = call(
                storage,
                Operation.APPLY,
                handle(passKey),
                sealedAuthority,
                seconds(proposal.time()),
                join(proposal.parents()),
                join(proposal.changes()),
                join(proposal.approvals()),
                join(proposal.lost()));
        return values.getFirst();
    }

    @Override
    public Attested attest(Key passKey, byte[] sealedAuthority, Instant time) throws IOException {
        return attested(call(Operation.ATTEST, handle(passKey), sealedAuthority, seconds(time), target()));
    }

    @Override
    public Candidacy request(Key passKey, byte[] team, String administrator, Instant time) throws IOException {
        List<byte[]> values = call(
                Operation.REQUEST_AUTHORITY,
                handle(passKey),
                team,
                administrator.getBytes(UTF_8),
                seconds(time),
                target());
        return new Candidacy(attested(values), values.get(2));
    }

    @Override
    public Attested handOver(Key passKey, byte[] sealedAuthority, byte[] permit, byte[] proof, Instant time)
            throws IOException {
        return attested(
                call(Operation.HAND_OVER, handle(passKey), sealedAuthority, permit, proof, seconds(time), target()));
    }

    @Override
    public byte[] takeOver(Key passKey, byte[] sealedReceiver, Handover handover) throws IOException {
        List<byte[]> values = call(
                Operation.TAKE_OVER,
                handle(passKey),
                sealedReceiver,
                handover.charter(),
                handover.permit(),
                handover.entry(),
                handover.claim().statement(),
                handover.claim().proof());
        return values.getFirst();
    }

    @Override
    public byte[] backUp(Key passKey, byte[] sealedAuthority, Key backupKey) throws IOException {
        return call(Operation.BACK_UP, handle(passKey), sealedAuthority, handle(backupKey))
                .getFirst();
    }

    @Override
    public byte[] restore(Key passKey, byte[] team, byte[] backup, Key backupKey) throws IOException {
        return call(Operation.RESTORE, handle(passKey), team, backup, handle(backupKey))
                .getFirst();
    }

    @Override
    public byte[] issueToMachine(Key passKey, byte[] sealedAuthority, MachineRequest request, Storage storage)
            throws IOException {
        List<byte[]> values = call(
                storage,
                Operation.ISSUE_TO_MACHINE,
                handle(passKey),
                sealedAuthority,
                request.epoch(),
                join(request.certificates()),
                request.attributes().bytes(),
                request.holder().sealingKey());
        return values.getFirst();
    }

    private byte[] target() throws CloisterException {
        return kind == EngineKind.HARDWARE ? QuotingEnclave.load().targetInfo() : new byte[0];
    }

    /** From a reply that begins with a statement and its report. */
    private Attested attested(List<byte[]> values) throws CloisterException {
        byte[] report = values.get(1);
        return new Attested(
                values.get(0),
                kind == EngineKind.HARDWARE ? QuotingEnclave.load().quote(report) : report);
    }

    private byte[] handle(Key key) {
        return Operation.u64(NativeKey.handleIn(enclave, key));
    }

    private static byte[] seconds(Instant time) {
        return Operation.u64(time.getEpochSecond());
    }

    private List<byte[]> call(Operation operation, byte[]... arguments) throws CloisterException {
        return valuesOf(enclave.call(operation, arguments));
    }

    private List<byte[]> call(Storage storage, Operation operation, byte[]... arguments) throws IOException {
        return valuesOf(enclave.call(Objects.requireNonNull(storage), operation, arguments));
    }

    private static List<byte[]> valuesOf(Reply reply) throws CloisterException {
        if (reply.status() != Status.OK) {
            throw Refusals.explain(reply.status());
        }
        return reply.values();
    }

    private static byte[] join(List<byte[]> parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        parts.forEach(joined::writeBytes);
        return joined.toByteArray();
    }
}
