package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Decodes UTF-8 that comes in pieces, which may split a character. What is malformed is replaced. */
final class Utf8Decoder {
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer pending = ByteBuffer.allocate(0);

    String next(byte[] bytes, int offset, int length) {
        pending = ByteBuffer.allocate(pending.remaining() + length)
                .put(pending)
                .put(bytes, offset, length)
                .flip();
        return decode(false);
    }

    /** What is left when no more will come. */
    String last() {
        return decode(true);
    }

    private String decode(boolean isLast) {
        CharBuffer text = CharBuffer.allocate(pending.remaining());
        decoder.decode(pending, text, isLast);
        return text.flip().toString();
    }
}
