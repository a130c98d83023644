package org.cloister.cli.internal.mounts;

import static org.cloister.cli.internal.shell.Node.node;

import java.util.List;
import org.cloister.cli.internal.shell.Node;

/** The commands that mount and unmount. */
public final class MountCommands {
    public static final List<Node> ALL = List.of(node("mount", MountCommand.class), node("lock", LockCommand.class));

    private MountCommands() {}
}
