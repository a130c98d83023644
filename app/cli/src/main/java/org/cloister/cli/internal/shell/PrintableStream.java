package org.cloister.cli.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Passes UTF-8 text on to a terminal with its lines and tabs, and spells out every other control character. */
public final class PrintableStream extends OutputStream {
    private final OutputStream terminal;
    private final Utf8Decoder decoder = new Utf8Decoder();

    public PrintableStream(OutputStream terminal) {
        this.terminal = terminal;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        pass(decoder.next(bytes, offset, length));
    }

    /** Leaves the terminal's stream open. */
    @Override
    public void close() throws IOException {
        pass(decoder.last());
    }

    private void pass(String text) throws IOException {
        String lines = text.replace("\r\n", "\n");
        terminal.write(Text.escape(
                        lines,
                        control ->
                                control == '\n' || control == '\t' ? Character.toString(control) : Text.spell(control))
                .getBytes(UTF_8));
    }
}
