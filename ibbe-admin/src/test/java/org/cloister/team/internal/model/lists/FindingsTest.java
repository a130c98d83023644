package org.cloister.team.internal.model.lists;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.cloister.team.internal.model.Address;
import org.junit.jupiter.api.Test;

class FindingsTest {
    @Test
    void takesTenMillionAddressesAndNoMore() throws Fault {
        Findings findings = new Findings();
        Address address = new Address("kim@a.test");
        for (int line = 1; line <= 10_000_000; line++) {
            findings.add(line, address);
        }

        assertThatThrownBy(() -> findings.add(10_000_001, address)).hasMessageContaining("at most 10,000,000");
    }
}
