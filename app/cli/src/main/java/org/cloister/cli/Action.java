package org.cloister.cli;

import java.io.IOException;

/** A command, whose annotated fields the parser has filled in. {@link Commands} lists them all. */
interface Action {
    Report run(Session session) throws IOException;
}
