package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.cloister.crypto.CloisterException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026                     | 2025-12-31T23:00:00Z | 2026-12-31T23:00:00Z
            2026-03                  | 2026-02-28T23:00:00Z | 2026-03-31T22:00:00Z
            march 2026               | 2026-02-28T23:00:00Z | 2026-03-31T22:00:00Z
            2026/3/5                 | 2026-03-04T23:00:00Z | 2026-03-05T23:00:00Z
            Mar 5, 2026              | 2026-03-04T23:00:00Z | 2026-03-05T23:00:00Z
            15 March 2026 9:30       | 2026-03-15T08:30:00Z | 2026-03-15T08:31:00Z
            2026-03-15T14:30:05Z     | 2026-03-15T14:30:05Z | 2026-03-15T14:30:06Z
            2026-03-15 14:30 -05:00  | 2026-03-15T19:30:00Z | 2026-03-15T19:31:00Z
            2026-10-25 02:30         | 2026-10-25T00:30:00Z | 2026-10-25T01:31:00Z
            """)
    void isAllOfWhatWasTyped(String typed, Instant from, Instant until) throws CloisterException {
        assertThat(Period.parse(typed, PARIS)).isEqualTo(new Period(from, until));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "March", "03/04/2026", "2026-13", "2026-02-30", "2026-03-15 25:00", "1 May 2 2026"})
    void whatCouldBeMisreadIsRefused(String typed) {
        assertThatThrownBy(() -> Period.parse(typed, PARIS))
                .isInstanceOf(CloisterException.class)
                .hasMessageContaining("'" + typed + "'");
    }
}
