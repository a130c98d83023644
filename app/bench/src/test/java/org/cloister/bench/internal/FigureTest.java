package org.cloister.bench.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FigureTest {
    @Test
    void theMedianIgnoresAnOutlier() {
        assertThat(Figure.of(List.of(90.0, 1.0, 2.0))).isEqualTo(new Figure(2, 1, 90, 3, false));
        assertThat(Figure.of(List.of(4.0, 1.0, 2.0, 90.0)).median()).isEqualTo(3);
    }

    @Test
    void anEstimateMarksWhatIsMadeFromIt() {
        Figure measured = Figure.of(List.of(1.0, 2.0, 4.0));
        assertThat(measured.scaled(1).estimated()).isFalse();
        assertThat(measured.scaled(10).over(measured)).isEqualTo(new Figure(10, 2.5, 40, 3, true));
    }

    @Test
    void aTargetIsMetAtItsGoal() {
        assertThat(Target.atLeast("", Unit.TIMES, 2, Figure.of(2)).verdict()).isEqualTo("met");
        assertThat(Target.atLeast("", Unit.TIMES, 2, Figure.of(1.99)).verdict()).isEqualTo("missed");
        assertThat(Target.atMost("", Unit.TIMES, 2, Figure.of(2)).verdict()).isEqualTo("met");
        assertThat(Target.atMost("", Unit.TIMES, 2, Figure.of(2.01)).verdict()).isEqualTo("missed");
        assertThat(Target.atMost("", Unit.TIMES, 2, null).verdict()).isEqualTo("not measured");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SECONDS | 0.00001 | 10 µs",
                "SECONDS | 0.012345 | 12.3 ms",
                "SECONDS | 0.9999 | 1 s",
                "SECONDS | 4567 | 4,570 s",
                "BYTES | 0 | 0 B",
                "BYTES | 200000 | 200 KB",
                "TIMES | 0.91234 | 0.912×",
                "COUNT | 43468 | 43,468"
            })
    void unitsPickTheirPrefix(Unit unit, double value, String text) {
        assertThat(unit.format(value)).isEqualTo(text);
    }
}
