package org.cloister.e2e.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;

/**
 * One command in a block. In an {@code sh} block each line that is not indented starts one. In a {@code console} block
 * a prompt does, such as {@code $} or {@code ada$}, and the lines below it are its output.
 *
 * @param person as the prompt names them, or empty
 * @param shown the output that the page shows, or empty
 */
record Step(String place, String person, String command, String comment, String shown) {
    private static final Pattern SH = Pattern.compile("(?m)^(?<person>)(?<typed>[^\\s#].*(\\n +\\S.*)*)(?<shown>)");
    private static final Pattern CONSOLE =
            Pattern.compile("(?m)^(?<person>[a-z]*)\\$ +(?<typed>(.*\\\\\\n)*.*)\\n(?<shown>((?![a-z]*\\$ ).*\\n)*)");
    private static final Pattern EXIT = Pattern.compile("\\bexit (\\d+)");

    static List<Step> in(Page page, FencedCodeBlock block) {
        List<Step> steps = new ArrayList<>();
        if (holdsCommands(block)) {
            String text = block.getLiteral();
            Matcher found = (block.getInfo().equals("sh") ? SH : CONSOLE).matcher(text);
            while (found.find()) {
                String[] typed = found.group("typed").split(" +# ", 2);
                int line = (int) text.substring(0, found.start()).lines().count();
                steps.add(new Step(
                        page.place(block, 1 + line),
                        found.group("person"),
                        typed[0],
                        typed.length > 1 ? typed[1] : "",
                        found.group("shown").stripTrailing()));
            }
        }
        return steps;
    }

    static boolean holdsCommands(FencedCodeBlock block) {
        return List.of("sh", "console").contains(block.getInfo());
    }

    /** Zero, unless the comment names another. */
    int exit() {
        Matcher exit = EXIT.matcher(comment);
        return exit.find() ? Integer.parseInt(exit.group(1)) : 0;
    }

    /** A server, which stays while later steps run. */
    boolean keepsRunning() {
        return comment.contains("until Ctrl-C") || isInBackground();
    }

    boolean isInBackground() {
        return command.endsWith(" &");
    }

    Step by(String somebody) {
        return person.isEmpty() ? new Step(place, somebody, command, comment, shown) : this;
    }

    @Override
    public String toString() {
        return place + ": " + command;
    }
}
