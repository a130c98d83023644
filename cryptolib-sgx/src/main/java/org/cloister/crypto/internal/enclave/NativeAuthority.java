package org.cloister.crypto.internal.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.cloister.crypto.Authority;
import org.cloister.crypto.Key;

/** The authority's two operations, as general calls. */
final class NativeAuthority implements Authority {
    private final Enclave enclave;

    NativeAuthority(Enclave enclave) {
        this.enclave = enclave;
    }

    @Override
    public Founding setUp(Key passKey, Terms terms, Instant time, Storage storage) throws IOException {
        List<byte[]> values = call(
                storage,
                Operation.SET_UP,
                Operation.u64(NativeKey.handleIn(enclave, passKey)),
                Operation.u64(time.getEpochSecond()),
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
                Operation.u64(NativeKey.handleIn(enclave, passKey)),
                sealedAuthority,
                Operation.u64(proposal.time().getEpochSecond()),
                join(proposal.parents()),
                join(proposal.changes()),
                join(proposal.approvals()));
        return values.getFirst();
    }

    private List<byte[]> call(Storage storage, Operation operation, byte[]... arguments) throws IOException {
        Reply reply = enclave.call(Objects.requireNonNull(storage), operation, arguments);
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
