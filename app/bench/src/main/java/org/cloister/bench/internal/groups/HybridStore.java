package org.cloister.bench.internal.groups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cloister.crypto.internal.enclave.Instruments.PUBLIC_KEY_BYTES;
import static org.cloister.crypto.internal.enclave.Instruments.WRAP_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.model.Address;

/**
 * The baseline's records, named by their hashes and written as durably as a team's.
 *
 * <pre>
 * page     = ephemeral public key ‖ (u16 length ‖ address ‖ wrap)…
 * epoch    = parent ‖ commitment to the key ‖ 0 ‖ previous key, wrapped ‖ id of a page… ‖ signature
 * addition = parent ‖ commitment to the key ‖ 1 ‖ page of one ‖ signature
 * </pre>
 */
final class HybridStore {
    private static final int PAGE_MEMBERS = 4000;
    private static final byte EPOCH = 0;
    private static final byte ADDITION = 1;

    /** What a member needs in order to unwrap the key, and to know it for the right one. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Found(byte[] sender, byte[] wrap, byte[] commitment) {}

    private final Engine engine;
    private final Key signer;
    private final byte[] verifier;
    private final RecordFolder log;
    private final RecordFolder pages;
    private Id head = Id.of(new byte[Id.BYTES]);
    private byte[] commitment = new byte[Id.BYTES];

    HybridStore(Engine engine, Path folder) {
        this.engine = engine;
        this.signer = engine.generate();
        this.verifier = engine.publicKeys(signer).signingKey();
        this.log = new RecordFolder(folder.resolve("log"), "");
        this.pages = new RecordFolder(folder.resolve("pages"), "");
    }

    /** Deals people out by their address, so that each has only one page to read. */
    static <T> List<List<Map.Entry<Address, T>>> paginate(Map<Address, T> people) {
        List<List<Map.Entry<Address, T>>> parts = new ArrayList<>();
        while (parts.size() <= people.size() / PAGE_MEMBERS) {
            parts.add(new ArrayList<>());
        }
        people.entrySet()
                .forEach(person ->
                        parts.get(pageOf(person.getKey(), parts.size())).add(person));
        return parts;
    }

    static byte[] page(byte[] sender, List<Address> people, byte[] wraps) {
        List<byte[]> names =
                people.stream().map(person -> person.text().getBytes(UTF_8)).toList();
        int listBytes =
                names.stream().mapToInt(name -> Short.BYTES + name.length).sum();
        ByteBuffer page =
                ByteBuffer.allocate(sender.length + listBytes + wraps.length).put(sender);
        for (int i = 0; i < names.size(); i++) {
            page.putShort((short) names.get(i).length).put(names.get(i)).put(wraps, i * WRAP_BYTES, WRAP_BYTES);
        }
        return page.array();
    }

    Id writePage(byte[] page) throws IOException {
        pages.add(page);
        return Id.hash(page);
    }

    void writeEpoch(byte[] keyCommitment, byte[] previousKey, List<Id> pageIds) throws IOException {
        pages.sync();
        commitment = keyCommitment;
        ByteBuffer body = ByteBuffer.allocate(previousKey.length + pageIds.size() * Id.BYTES)
                .put(previousKey);
        pageIds.forEach(id -> body.put(id.bytes()));
        append(EPOCH, body.array());
    }

    void writeAddition(byte[] page) throws IOException {
        append(ADDITION, page);
    }

    /** Reads back from the newest entry, whose signature vouches for all the rest by their hashes. */
    Optional<Found> find(Address person) throws IOException {
        byte[] entry = log.read(head);
        int signed = entry.length - Ed25519.SIGNATURE_SIZE;
        if (!Ed25519.verify(entry, signed, verifier, 0, entry, 0, signed)) {
            throw new IOException("The hybrid baseline wrote an entry that does not verify.");
        }
        while (true) {
            ByteBuffer in = ByteBuffer.wrap(entry, 0, entry.length - Ed25519.SIGNATURE_SIZE);
            Id parent = Id.read(in);
            byte[] committed = take(in, Id.BYTES);
            if (in.get() == EPOCH) {
                take(in, Engine.WRAPPED_BYTES);
                take(in, Id.BYTES * pageOf(person, in.remaining() / Id.BYTES));
                return search(ByteBuffer.wrap(pages.read(Id.read(in))), person, committed);
            }
            Optional<Found> added = search(in, person, committed);
            if (added.isPresent()) {
                return added;
            }
            entry = log.read(parent);
        }
    }

    private void append(byte kind, byte[] body) throws IOException {
        ByteBuffer entry = ByteBuffer.allocate(2 * Id.BYTES + 1 + body.length + Ed25519.SIGNATURE_SIZE);
        entry.put(head.bytes()).put(commitment).put(kind).put(body);
        entry.put(engine.sign(signer, Arrays.copyOf(entry.array(), entry.position())));
        log.write(entry.array());
        head = Id.hash(entry.array());
    }

    private static Optional<Found> search(ByteBuffer page, Address person, byte[] committed) {
        byte[] wanted = person.text().getBytes(UTF_8);
        byte[] sender = take(page, PUBLIC_KEY_BYTES);
        while (page.hasRemaining()) {
            byte[] name = take(page, page.getShort());
            byte[] wrap = take(page, WRAP_BYTES);
            if (Arrays.equals(name, wanted)) {
                return Optional.of(new Found(sender, wrap, committed));
            }
        }
        return Optional.empty();
    }

    private static int pageOf(Address person, int pages) {
        return Math.floorMod(person.text().hashCode(), pages);
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
