package org.cloister.bench.internal.groups;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.cloister.team.internal.model.Address;

/** Numbered people, whose addresses are distinct, 22 bytes long and in no order. */
record People(long seed) {
    /** Odd, so that multiplying by it maps no two numbers to one. */
    private static final long SCRAMBLE = 0x9e3779b97f4a7c15L;

    Address number(int number) {
        return new Address(HexFormat.of().toHexDigits((number + seed) * SCRAMBLE, 10) + "@example.org");
    }

    /** The reader, then the people numbered from 0. */
    List<Address> withReader(int others) {
        List<Address> people = new ArrayList<>(List.of(Subject.READER));
        for (int number = 0; number < others; number++) {
            people.add(number(number));
        }
        return people;
    }
}
