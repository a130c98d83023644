package org.cloister.cli.internal.shell;

import java.io.IOException;

/** A command, whose annotated fields the parser has filled in. A {@link Node} gives it its name. */
public interface Action {
    Report run(Session session) throws IOException;
}
