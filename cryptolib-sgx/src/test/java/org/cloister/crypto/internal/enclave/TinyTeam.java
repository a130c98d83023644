package org.cloister.crypto.internal.enclave;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Schemes;

/** The least that makes an authority use its storage, which here is in memory. */
class TinyTeam implements Authority.Storage {
    final Map<Id, byte[]> records = new HashMap<>();
    private byte[] sealedAuthority = {};

    @Override
    public byte[] load(byte[] id) throws IOException {
        return records.get(Id.of(id));
    }

    @Override
    public void store(byte[] record) throws IOException {
        records.put(Id.hash(record), record);
    }

    TinyTeam setUp(Engine engine) throws IOException {
        Key pass = passKey(engine);
        var terms = new Authority.Terms(
                "team", "administrator", engine.publicKeys(pass).signingKey(), false);
        sealedAuthority = Schemes.of(engine)
                .authority()
                .orElseThrow()
                .setUp(pass, terms, Instant.EPOCH, this)
                .sealedAuthority();
        return this;
    }

    /** Logs the first entry, which changes nothing. */
    Id start(Engine engine) throws IOException {
        return apply(engine, List.of(), List.of());
    }

    /** Asks to rotate a group that does not exist, which the authority finds out after it has loaded the parent. */
    void rotateAfter(Engine engine, Id parent) throws IOException {
        ByteBuffer change = ByteBuffer.allocate(53).put("CLST".getBytes(US_ASCII));
        change.put((byte) 1).put((byte) 135).putInt(change.capacity());
        change.put((byte) 1).putInt(1).put((byte) 4);
        change.put((byte) 2).putInt(Id.BYTES).put(Id.of(new byte[Id.BYTES]).bytes());
        apply(engine, List.of(parent.bytes()), List.of(change.array()));
    }

    private Id apply(Engine engine, List<byte[]> parents, List<byte[]> changes) throws IOException {
        var proposal = new Authority.Proposal(parents, changes, List.of(), Instant.EPOCH);
        return Id.of(
                Schemes.of(engine).authority().orElseThrow().apply(passKey(engine), sealedAuthority, proposal, this));
    }

    private static Key passKey(Engine engine) {
        return engine.importKey(new byte[Key.BYTES]);
    }
}
