package org.cloister.team.internal.model.lists;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.cloister.team.internal.model.Address;
import org.junit.jupiter.api.Test;

class PackedAddressesTest {
    @Test
    void givesBackWhatItWasGiven() {
        Random random = new Random(1);
        List<String> parts = List.of("a", "aa", "b", "é", "è", "x".repeat(42));
        PackedAddresses packed = new PackedAddresses();
        Set<Address> expected = new LinkedHashSet<>();
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder();
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                text.append(parts.get(random.nextInt(parts.size())));
            }
            Address address = new Address(text + "@a");
            packed.add(address);
            expected.add(address);
        }

        assertThat(packed.size()).isEqualTo(20_000);
        assertThat(packed.distinct()).isEqualTo(List.copyOf(expected));
    }
}
