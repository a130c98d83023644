package org.cloister.vault.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.disk.Disk;

/**
 * Names for conflict copies and for entries whose own name is lost. They follow from the stored name alone, so they stay
 * the same from one listing to the next without anything being written.
 */
final class MadeUpNames {
    private static final Pattern MARK = Pattern.compile("\\((conflict|unnamed) [0-9a-f]{8}\\)");
    private static final int USUAL_LIMIT_BYTES = 255;
    private static final int MAX_EXTENSION = 16;

    private MadeUpNames() {}

    static boolean mayBeOne(String name) {
        return name.indexOf('(') >= 0 && MARK.matcher(name).find();
    }

    /** A name that is not taken. The node has an empty name if its own is lost. */
    static String of(Node node, Predicate<String> taken) {
        for (int attempt = 0; ; attempt++) {
            String source = Disk.nameOf(node.entry()) + "/" + Disk.nameOf(node.payload()) + "/" + attempt;
            String tag = Id.hash(source.getBytes(UTF_8)).toString().substring(0, 8);
            String name = node.name().isEmpty()
                    ? "(unnamed " + tag + ")"
                    : marked(node.name(), node.kind(), " (conflict " + tag + ")");
            if (!taken.test(name)) {
                return name;
            }
        }
    }

    /** A real name for a file that lost its own while it was being written. */
    static String forRescued(String name) {
        return marked(name, Kind.FILE, " (rescued " + Id.random().toString().substring(0, 8) + ")");
    }

    /** Keeps the extension, and shortens the rest until an ordinary file system can hold the name. */
    private static String marked(String name, Kind kind, String mark) {
        int dot = name.lastIndexOf('.');
        int end = kind != Kind.FOLDER && dot > 0 && name.length() - dot <= MAX_EXTENSION ? dot : name.length();
        String tail = mark + name.substring(end);
        while ((name.substring(0, end) + tail).getBytes(UTF_8).length > USUAL_LIMIT_BYTES) {
            end = name.offsetByCodePoints(end, -1);
        }
        return name.substring(0, end) + tail;
    }
}
