package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A stream as lines of text, whatever its encoding and line ends. Holds one line at a time, of bounded length. */
final class Lines {
    static final int MAX_LENGTH = 1_000_000;
    private static final long MAX_CHARACTERS = 4_000_000_000L;
    private static final int MAX_LINES = 100_000_000;
    private static final char DOS_END_OF_FILE = 0x1A;

    private final Reader reader;
    private final boolean undecoded;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder text = new StringBuilder();
    private boolean ascii;
    private int position;
    private int filled;
    private long characters;
    private int number;

    Lines(InputStream in) throws IOException {
        PushbackInputStream whole = new PushbackInputStream(in, Encoding.TELLING_BYTES);
        byte[] start = whole.readNBytes(Encoding.TELLING_BYTES);
        whole.unread(start);
        Charset charset = Encoding.of(start);
        reader = new InputStreamReader(whole, charset);
        undecoded = charset.equals(ISO_8859_1);
    }

    /** The next line, or null at the end. */
    @Nullable
    Line next() throws IOException {
        if (!hasMore()) {
            return null;
        }
        if (++number > MAX_LINES || characters > MAX_CHARACTERS) {
            throw Fault.ofFile("has more than " + Text.figure(MAX_LINES) + " lines or " + Text.figure(MAX_CHARACTERS)
                    + " characters. Export only the addresses.");
        }
        readToLineEnd();
        String line = undecoded && !ascii ? Encoding.decode(text.toString()) : text.toString();
        // Files that were joined have a byte order mark in front of each part.
        return new Line(number, line.startsWith("\uFEFF") ? line.substring(1) : line);
    }

    private void readToLineEnd() throws IOException {
        text.setLength(0);
        ascii = true;
        while (hasMore()) {
            int start = position;
            while (position < filled && (buffer[position] >= ' ' || buffer[position] == '\t')) {
                ascii &= buffer[position++] < 0x80;
            }
            if (text.append(buffer, start, position - start).length() > MAX_LENGTH) {
                throw tooLong(number);
            } else if (position == filled) {
                continue;
            }
            char c = buffer[position++];
            if (c == '\r' || c == '\n') {
                if (c == '\r' && hasMore() && buffer[position] == '\n') {
                    position++;
                }
                return;
            } else if (c != DOS_END_OF_FILE || hasMore()) {
                throw Fault.at(
                        number,
                        "this is not text: it holds the control character %s. %s"
                                .formatted(Text.quote(String.valueOf(c)), Encoding.SAVE_AS_TEXT));
            }
        }
    }

    static Fault tooLong(int line) {
        return Fault.at(
                line, "this line has more than " + Text.figure(MAX_LENGTH) + " characters. Write one address a line.");
    }

    private boolean hasMore() throws IOException {
        if (position == filled) {
            position = 0;
            filled = reader.read(buffer);
            characters += filled;
        }
        return filled > 0;
    }
}
