package org.cloister.cli.internal.shell;

import java.util.List;

/** A command's name, its class, and the commands under it. */
public record Node(String name, Class<?> type, List<Node> children) {
    public static Node node(String name, Class<?> type, Node... children) {
        return new Node(name, type, List.of(children));
    }
}
