package org.cloister.desktop.teams;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.cloister.desktop.shell.Texts;
import org.cloister.team.Address;

/** The strings of the team screens, and the phrases that several of them share. */
public final class Words {
    static final Texts TEXTS = Texts.of(Words.class);

    private static final int MOST_NAMED = 3;

    private Words() {}

    /** Names a few people, and counts the rest. */
    public static String people(List<Address> people) {
        String named = people.stream().limit(MOST_NAMED).map(Address::text).collect(joining(", "));
        return people.size() <= MOST_NAMED ? named : TEXTS.get("people.more", named, people.size() - MOST_NAMED);
    }

    public static String members(int count) {
        return TEXTS.get("members", count);
    }
}
