package org.cloister.desktop.internal.teams;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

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

    static String holding(@Nullable Holding holding) {
        return holding == null || holding.isEmpty()
                ? TEXTS.get("holding.none")
                : holding.terms().stream()
                        .map(terms -> terms instanceof Policy ? TEXTS.get("holding.policy", terms) : terms.toString())
                        .map(Names::printable)
                        .collect(joining("; "));
    }

    public static String members(int count) {
        return TEXTS.get("members", count);
    }
}
