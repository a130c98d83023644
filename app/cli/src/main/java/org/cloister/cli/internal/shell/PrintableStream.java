package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Passes UTF-8 text on to a terminal with its lines and tabs, and spells out every other control character. */
public final class PrintableStream extends OutputStream {
    private final OutputStream terminal;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    /** The start of a character that the last write cut in two. */
    private ByteBuffer pending = ByteBuffer.allocate(0);

    public PrintableStream(OutputStream terminal) {
        this.terminal = terminal;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        pending = ByteBuffer.allocate(pending.remaining() + length)
                .put(pending)
                .put(bytes, offset, length)
                .flip();
        pass(false);
    }

    /** Leaves the terminal's stream open. */
    @Override
    public void close() throws IOException {
        pass(true);
    }

    private void pass(boolean isLast) throws IOException {
        CharBuffer text = CharBuffer.allocate(pending.remaining());
        decoder.decode(pending, text, isLast);
        String lines = text.flip().toString().replace("\r\n", "\n");
        terminal.write(Text.escape(
                        lines,
                        control ->
                                control == '\n' || control == '\t' ? Character.toString(control) : Text.spell(control))
                .getBytes(UTF_8));
    }
}
