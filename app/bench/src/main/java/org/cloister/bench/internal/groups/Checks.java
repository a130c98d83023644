package org.cloister.bench.internal.groups;

import java.io.IOException;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.team.internal.model.Address;

/** A speed counts only if members get the key, and those who were removed do not. */
final class Checks {
    private Checks() {}

    static void requireOpens(Subject subject, Address member) throws IOException {
        if (!subject.opens(member)) {
            throw new IOException("A member did not get the group's key, so the benchmark is void. Please report it.");
        }
    }

    /** Lets the leaver in and out again, and times the reader's way to the key that follows. */
    static void visit(Subject subject, Stopwatch decrypt) throws IOException {
        subject.add(Subject.LEAVER);
        requireOpens(subject, Subject.LEAVER);
        requireOpens(subject, Subject.READER);
        subject.remove(Subject.LEAVER);
        decrypt.time(() -> requireOpens(subject, Subject.READER));
        if (subject.opens(Subject.LEAVER)) {
            throw new IOException("A removed member got the group's key, so the benchmark is void. Please report it.");
        }
    }
}
