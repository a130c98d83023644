package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/**
 * Reads passwords, one a line, as editors and shells save them: UTF-8 or UTF-16, with or without a byte order mark, and
 * with any line end. It reads no further than it must, and wipes what it held.
 */
final class SecretLines {
    static final int MAX_BYTES = 4096;

    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final PushbackInputStream in;
    private final String source;
    private @Nullable Charset charset;
    private boolean afterCarriageReturn;

    /** Reads from a stream that stays the caller's, and that messages call {@code source}. */
    SecretLines(InputStream in, String source) {
        this.in = new PushbackInputStream(in, 2);
        this.source = source;
    }

    /** The next line, which the caller wipes. It is empty if the input has ended. */
    char[] next() throws IOException {
        if (charset == null) {
            charset = detectCharset();
        }
        ByteBuffer line = ByteBuffer.allocate(MAX_BYTES);
        try {
            readLine(line, charset);
            return decode(line.flip(), charset);
        } finally {
            Arrays.fill(line.array(), (byte) 0);
        }
    }

    /** No password holds a NUL, so a zero byte tells of UTF-16 even without a mark. */
    private Charset detectCharset() throws IOException {
        int first = in.read();
        int second = first < 0 || first == '\n' ? -1 : in.read();
        for (int read : new int[] {second, first}) {
            if (read >= 0) {
                in.unread(read);
            }
        }
        if ((first == 0xFF && second == 0xFE) || second == 0) {
            return UTF_16LE;
        }
        return (first == 0xFE && second == 0xFF) || first == 0 ? UTF_16BE : UTF_8;
    }

    /** Leaves UTF-16 in big-endian order. */
    private void readLine(ByteBuffer line, Charset encoding) throws IOException {
        int unit = readUnit(encoding);
        if (afterCarriageReturn && unit == '\n') {
            unit = readUnit(encoding);
        }
        for (; unit >= 0 && unit != '\n' && unit != '\r'; unit = readUnit(encoding)) {
            if (unit == 0) {
                throw notText();
            } else if (!line.hasRemaining()) {
                throw CloisterException.invalidInput(source + " has a line of over " + MAX_BYTES
                        + " bytes, which is too long for a password. Check that it is the right file.");
            } else if (encoding.equals(UTF_8)) {
                line.put((byte) unit);
            } else {
                line.putChar((char) unit);
            }
        }
        afterCarriageReturn = unit == '\r';
    }

    private int readUnit(Charset encoding) throws IOException {
        int first = in.read();
        if (first < 0 || encoding.equals(UTF_8)) {
            return first;
        }
        int second = in.read();
        if (second < 0) {
            throw notText();
        }
        return encoding.equals(UTF_16BE) ? (first << 8) | second : (second << 8) | first;
    }

    private char[] decode(ByteBuffer line, Charset encoding) throws CloisterException {
        CharBuffer text = CharBuffer.allocate(MAX_BYTES);
        try {
            if ((encoding.equals(UTF_8) ? UTF_8 : UTF_16BE)
                    .newDecoder()
                    .decode(line, text, true)
                    .isError()) {
                throw notText();
            }
            int start = text.position() > 0 && text.get(0) == BYTE_ORDER_MARK ? 1 : 0;
            return Arrays.copyOfRange(text.array(), start, text.position());
        } finally {
            Arrays.fill(text.array(), '\0');
        }
    }

    private CloisterException notText() {
        return CloisterException.invalidInput(source + " is not text in UTF-8 or UTF-16. Give the password in UTF-8.");
    }
}
