package org.cloister.team.internal.model.lists;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.cloister.team.internal.model.Address;

/** Who was found so far, and what was skipped. */
final class Findings {
    private static final int MAX_ADDRESSES = 10_000_000;
    private static final int MAX_EXAMPLES = 5;

    /** A reason to leave something out. */
    enum Skip {
        TITLE("line above the header", "lines above the header"),
        COMMENT("comment that holds an address", "comments that hold an address"),
        GROUP("nested group, without its members", "nested groups, without their members"),
        NOT_A_PERSON("entry that is not a person", "entries that are not people"),
        INVITED("person who is only invited", "people who are only invited"),
        BANNED("person who is banned", "people who are banned");

        private final String one;
        private final String many;

        Skip(String one, String many) {
            this.one = one;
            this.many = many;
        }
    }

    private final PackedAddresses addresses = new PackedAddresses();
    private final Map<Skip, Integer> skipped = new EnumMap<>(Skip.class);
    private final Map<Skip, String> examples = new EnumMap<>(Skip.class);

    /** Repeats count towards the limit, so that an endless stream ends. */
    void add(int line, Address address) throws Fault {
        if (addresses.size() == MAX_ADDRESSES) {
            throw Fault.at(line, "a list has at most " + Text.figure(MAX_ADDRESSES) + " addresses. Split this one.");
        }
        addresses.add(address);
    }

    void skip(Skip reason, int line, String value) {
        if (skipped.merge(reason, 1, Integer::sum) <= MAX_EXAMPLES) {
            examples.merge(reason, Text.quote(value) + " (line " + line + ")", (before, next) -> before + ", " + next);
        }
    }

    /** A name may begin with "#" too, so no address is passed over in silence. */
    void comment(int line, String text) {
        if (text.contains("@")) {
            skip(Skip.COMMENT, line, text);
        }
    }

    MemberList toList() throws Fault {
        List<String> notes = new ArrayList<>();
        skipped.forEach((reason, count) -> notes.add("Skipped %s %s: %s%s."
                .formatted(
                        Text.figure(count),
                        count == 1 ? reason.one : reason.many,
                        examples.get(reason),
                        count > MAX_EXAMPLES ? " and " + Text.figure(count - MAX_EXAMPLES) + " more" : "")));
        if (addresses.size() == 0) {
            notes.add("Export the members again, or write one address a line.");
            throw Fault.ofFile("names nobody. " + String.join(" ", notes));
        }
        return new MemberList(addresses.distinct(), notes);
    }
}
