package org.cloister.team.internal.model.machine;

import java.nio.ByteBuffer;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;

/** Reads a hostile structure of the TPM 2.0 Library, Part 2, whose names the constants and comments here follow. */
final class Structure {
    static final int ALG_SHA256 = 0x000B;
    static final int ALG_ECDSA = 0x0018;

    private final ByteBuffer rest;
    private final Function<String, CloisterException> refusal;

    /** The function words a refusal, given what is wrong. */
    Structure(byte[] bytes, Function<String, CloisterException> refusal) {
        this.rest = ByteBuffer.wrap(bytes);
        this.refusal = refusal;
    }

    byte[] bytes(int length) throws CloisterException {
        require(length <= rest.remaining(), "it is cut short");
        byte[] bytes = new byte[length];
        rest.get(bytes);
        return bytes;
    }

    int u8() throws CloisterException {
        return Byte.toUnsignedInt(bytes(1)[0]);
    }

    int u16() throws CloisterException {
        return u8() << 8 | u8();
    }

    int u32() throws CloisterException {
        return u16() << 16 | u16();
    }

    /** A {@code TPM2B}: a length, and that many bytes. */
    byte[] sized(int limit) throws CloisterException {
        int length = u16();
        require(length <= limit, "a part of it is too long");
        return bytes(length);
    }

    void require(boolean holds, String otherwise) throws CloisterException {
        if (!holds) {
            throw refusal.apply(otherwise);
        }
    }

    void end() throws CloisterException {
        require(!rest.hasRemaining(), "more follows its end");
    }
}
