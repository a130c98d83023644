package org.cloister.team.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.Address;
import org.junit.jupiter.api.Test;

class RosterBuilderTest {
    @Test
    void ordersPositionsHoweverMuchOfThemIsAlike() throws IOException {
        Random random = new Random(1);
        SortedMap<Id, Identity> expected = new TreeMap<>();
        RosterBuilder roster = new RosterBuilder(0);
        for (int i = 0; i < 64; i++) {
            byte[] position = new byte[Id.BYTES];
            position[i % 8] = (byte) random.nextInt();
            position[Id.BYTES - 2] = (byte) random.nextInt();
            position[Id.BYTES - 1] = (byte) i;
            Identity identity = Identity.first(new Address("x".repeat(1 + i) + "@example.org"));
            expected.put(Id.of(position), identity);
            roster.add(Id.of(position), identity);
        }
        assertThat(roster.build(null).inline()).containsExactlyElementsOf(expected.values());
    }
}
