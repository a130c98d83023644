package org.cloister.bench.internal.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;

/**
 * Changes to one group, each of one numbered person.
 *
 * @param founders how many are members at the start: those numbered from 0
 */
record Trace(String name, int founders, List<Step> steps) {
    private static final int MAX_FILE_BYTES = 50_000_000;
    private static final Pattern STEP = Pattern.compile("(?i)(add|remove) *+[,;\t]\\s*+([^,;\t]++)");
    private static final Pattern HEADER = Pattern.compile("(?i)op *+[,;\t]\\s*+member");

    record Step(boolean adds, int person) {}

    /** Reads lines of {@code add,NAME} and {@code remove,NAME}, for a group that starts empty. */
    static Trace read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) > MAX_FILE_BYTES) {
            throw CloisterException.invalidInput(
                    file + " is not a readable file of at most 50 MB. Give a trace's file, linux or mix.");
        }
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        Map<String, Integer> numbers = new HashMap<>();
        BitSet members = new BitSet();
        List<Step> steps = new ArrayList<>();
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next().strip();
            number++;
            Matcher step = STEP.matcher(line);
            if (step.matches()) {
                boolean adds = step.group(1).equalsIgnoreCase("add");
                int person = numbers.computeIfAbsent(step.group(2), _ -> numbers.size());
                if (members.get(person) == adds) {
                    throw fault(file, number, adds ? "adds a member again" : "removes someone who is not a member");
                }
                members.flip(person);
                steps.add(new Step(adds, person));
            } else if (!line.isEmpty() && !HEADER.matcher(line).matches()) {
                throw fault(file, number, "is neither add,NAME nor remove,NAME in UTF-8");
            }
        }
        if (steps.isEmpty()) {
            throw CloisterException.invalidInput(file + " has no changes. Write lines of add,NAME and remove,NAME.");
        }
        return new Trace(String.valueOf(file.getFileName()), 0, steps);
    }

    int peak() {
        int size = founders;
        int peak = size;
        for (Step step : steps) {
            size += step.adds() ? 1 : -1;
            peak = Math.max(peak, size);
        }
        return peak;
    }

    private static CloisterException fault(Path file, int line, String what) {
        return CloisterException.invalidInput("Line " + line + " of " + file + " " + what + ". Mend or delete it.");
    }
}
