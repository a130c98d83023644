package org.cloister.crypto.internal.stream;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.Preamble;

/** The record that starts a sealed stream. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Header(byte[] team, byte[] epoch, Terms terms, byte[] sealedKey) {
    /** More than the largest terms and their sealed key take. */
    private static final int MAX_BYTES = 128 * 1024;

    public static Header read(InputStream in) throws IOException {
        byte[] start = in.readNBytes(Preamble.BYTES);
        if (Preamble.isCutShort(start)) {
            throw Frames.cutShort();
        } else if (!Kind.STREAM_HEADER.isClaimedBy(start)) {
            throw CloisterException.invalidInput("This is not sealed data. Give what \"cloister seal\" wrote.");
        }
        Preamble preamble = Preamble.of(start).orElseThrow();
        if (preamble.version() > Preamble.VERSION) {
            throw CloisterException.unsupported("This is sealed in format version " + preamble.version()
                    + ", and this Cloister reads version " + Preamble.VERSION + ". Update Cloister.");
        }
        if (preamble.length() < Preamble.BYTES || preamble.length() > MAX_BYTES) {
            throw damaged();
        }
        byte[] record = Arrays.copyOf(start, (int) preamble.length());
        Frames.readFully(in, record, Preamble.BYTES, record.length - Preamble.BYTES);
        try {
            Fields fields = Fields.of(Kind.STREAM_HEADER, record);
            return fields.end(new Header(
                    fields.bytes(1, Id.BYTES),
                    fields.bytes(2, Id.BYTES),
                    Terms.decode(fields.bytes(3)).orElseThrow(Header::damaged),
                    fields.bytes(4)));
        } catch (CloisterException malformed) {
            throw damaged();
        }
    }

    static CloisterException damaged() {
        return CloisterException.damaged("The header of the sealed data is damaged. Get another copy.");
    }

    public byte[] bytes() {
        return new Draft(Kind.STREAM_HEADER)
                .bytes(1, team)
                .bytes(2, epoch)
                .bytes(3, terms.bytes())
                .bytes(4, sealedKey)
                .unsigned();
    }

    /** The key of the frames, which opens them under this header alone. */
    Key contentKey(Engine engine, Key streamKey) {
        return engine.derive(
                streamKey, Context.of("stream-content", Id.hash(bytes()).bytes()));
    }
}
