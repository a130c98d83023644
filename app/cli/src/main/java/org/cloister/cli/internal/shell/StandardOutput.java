package org.cloister.cli.internal.shell;

import java.io.IOException;
import java.io.OutputStream;
import org.cloister.vault.internal.model.Failures;

/** Standard output, whose failures are told apart from those of a vault. */
final class StandardOutput extends OutputStream {
    /** The reader wants no more, as {@code head} does. That calls for no message. */
    static final class PipeClosed extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final OutputStream out;

    StandardOutput(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            // Java gives no error number.
            throw String.valueOf(e.getMessage()).contains("pipe")
                    ? new PipeClosed()
                    : new IOException("Standard output cannot be written. " + Failures.describe(e), e);
        }
    }
}
