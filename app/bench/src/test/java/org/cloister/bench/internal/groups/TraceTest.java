package org.cloister.bench.internal.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import org.cloister.bench.internal.groups.Trace.Step;
import org.cloister.crypto.CloisterException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, -7})
    void theLinuxTraceHasThePapersShape(long seed) {
        Trace trace = TraceMaker.linux(seed);
        assertThat(trace.steps()).hasSize(43_468);
        assertThat(trace.peak()).isEqualTo(2803);
        assertThat(sizeAfter(trace)).isZero();
        assertThat(trace.equals(TraceMaker.linux(seed))).isTrue();
        assertThat(trace.equals(TraceMaker.linux(seed + 1))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 30, 100})
    void anyTenStepsOfAMixHoldTheirShareOfRemovals(int percent) {
        Trace trace = TraceMaker.mix(1, percent);
        assertThat(sizeAfter(trace)).isEqualTo(20_000 - 200 * percent);
        assertThat(trace.steps().subList(2497, 2507)).filteredOn(Step::adds).hasSize(10 - percent / 10);
    }

    @Test
    void aFileIsReadHoweverItWasSaved() throws IOException {
        assertThat(read("\uFEFFop,member\r\nADD;a\r\n\r\nadd, b \r\nremove\ta\radd,a")
                        .steps())
                .containsExactly(new Step(true, 0), new Step(true, 1), new Step(false, 0), new Step(true, 0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "add,a/add,a | Line 2 .* adds a member again.*",
                "add,a//remove,b | Line 3 .* not a member.*",
                "join,a | Line 1 .* is neither.*",
                "add,a,b | Line 1 .* is neither.*",
                "op,member | .* has no changes.*"
            })
    void aBadFileIsRefusedByItsLine(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(CloisterException.class)
                .hasMessageMatching(message);
    }

    private Trace read(String text) throws IOException {
        return Trace.read(Files.writeString(folder.resolve("trace.csv"), text));
    }

    /** Fails on a step that cannot be taken. */
    private static int sizeAfter(Trace trace) {
        BitSet members = new BitSet();
        members.set(0, trace.founders());
        for (Step step : trace.steps()) {
            assertThat(members.get(step.person())).isNotEqualTo(step.adds());
            members.flip(step.person());
        }
        return members.cardinality();
    }
}
