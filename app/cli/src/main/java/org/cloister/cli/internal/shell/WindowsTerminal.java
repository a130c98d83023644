package org.cloister.cli.internal.shell;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;

/** This process's console on Windows, where there is no {@code stty} and bytes are not taken for UTF-8. */
final class WindowsTerminal implements Terminal {
    private static final int PROCESSED_LINE_INPUT = 0x1 | 0x2;
    private static final int ECHO_INPUT = 0x4;
    private static final int ESCAPE_SEQUENCES = 0x4;

    private final Kernel32 system = new Kernel32();

    WindowsTerminal() {
        system.mode(Channel.ERR).ifPresent(mode -> system.setMode(Channel.ERR, mode | ESCAPE_SEQUENCES));
    }

    @Override
    public boolean has(Channel channel) {
        return system.mode(channel).isPresent();
    }

    @Override
    public char[] ask(String prompt, boolean echo) throws IOException {
        Channel screen = has(Channel.ERR) ? Channel.ERR : Channel.OUT;
        int saved = system.mode(Channel.IN).orElse(0);
        if (!has(screen) || !system.setMode(Channel.IN, PROCESSED_LINE_INPUT | (echo ? ECHO_INPUT : 0))) {
            throw new IOException("The console cannot show a question. Give passwords in files instead.");
        }
        try {
            system.write(screen, prompt);
            return Blocking.call(this::readLine);
        } finally {
            system.setMode(Channel.IN, saved);
            system.write(screen, echo ? "" : "\n");
        }
    }

    /** Where UTF-8 for a channel goes: as text to the console, or else as it is to a file or pipe. */
    OutputStream streamTo(Channel channel, OutputStream redirected) {
        return has(channel) ? new Screen(channel) : redirected;
    }

    private char[] readLine() throws IOException {
        char[] typed = system.read(SecretLines.MAX_BYTES);
        try {
            for (int end = 0; end < typed.length; end++) {
                if (typed[end] == '\r' || typed[end] == '\n') {
                    return Arrays.copyOf(typed, end);
                }
            }
            throw typed.length == 0
                    ? new InterruptedIOException()
                    : CloisterException.invalidInput("What you typed is too long for a password.");
        } finally {
            Arrays.fill(typed, '\0');
        }
    }

    private final class Screen extends OutputStream {
        private final Channel channel;
        private final Utf8Decoder decoder = new Utf8Decoder();

        Screen(Channel channel) {
            this.channel = channel;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            system.write(channel, decoder.next(bytes, offset, length));
        }
    }
}
