package org.cloister.cli.internal.shell;

import java.io.IOException;

/** Where a person may be watching and typing. Ask questions only if it has {@link Channel#IN}. */
public interface Terminal {
    /** The standard streams, in the order of their descriptors. */
    enum Channel {
        IN,
        OUT,
        ERR
    }

    Terminal NONE = new Terminal() {
        @Override
        public boolean has(Channel channel) {
            return false;
        }

        @Override
        public char[] ask(String prompt, boolean echo) {
            throw new IllegalStateException("there is no terminal");
        }
    };

    boolean has(Channel channel);

    /** Reads one line, which the caller wipes. It is empty if the input has ended. */
    char[] ask(String prompt, boolean echo) throws IOException;
}
