package org.cloister.bench.internal.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Target;
import org.cloister.bench.internal.groups.Replay.Sampling;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubjectsTest {
    private static final People PEOPLE = new People(1);

    @TempDir
    static Path folder;

    private static Lab lab;

    @BeforeAll
    static void open() throws IOException {
        assumeTrue(Engines.probe().stream().anyMatch(it -> it.kind() == EngineKind.SOFTWARE && it.isAvailable()));
        lab = new Lab(new Settings(folder, EngineKind.SOFTWARE, 1, false, List.of(), _ -> {}));
    }

    @AfterAll
    static void close() throws IOException {
        if (lab != null) {
            lab.close();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theBaselineStoresOneWrapForEachMemberAndOneForAnAddition() throws IOException {
        try (Subject hybrid = Scheme.HYBRID.open(lab)) {
            Trial trial = new Trial(lab, hybrid, 4100);
            trial.create(1);
            trial.rotate(1);
            assertThat(trial.figures().get(Measure.METADATA).median()).isBetween(4100 * 48.0, 4100 * 48.0 + 400);
            Traffic traffic = new Traffic(hybrid.folder());
            hybrid.add(PEOPLE.number(5000));
            assertThat(traffic.stored()).isBetween(48L, 250L);
            Checks.visit(hybrid, new Stopwatch());
        }
    }

    @Test
    void aFixedSizeDecidesHowMuchARemovalStores() throws IOException {
        try (Subject cloister = Scheme.cloister(500).open(lab)) {
            Trial trial = new Trial(lab, cloister, 2000);
            trial.create(2);
            trial.churn(2);
            Map<Measure, Figure> figures = trial.figures();
            assertThat(figures.get(Measure.CREATE_STORES).min()).isGreaterThan(2 * 2000 * 24.0);
            assertThat(figures.get(Measure.REMOVE_STORES).median()).isBetween(499 * 24.0, 499 * 24.0 + 3000);
            assertThat(figures.get(Measure.DECRYPT).samples()).isEqualTo(2);
            assertThat(figures.get(Measure.ENCLAVE_HEAP).median()).isBetween(2000 * 24.0, 64e6);
        }
    }

    @Test
    void aGroupThatItsReaderCannotOpenVoidsTheRun() throws IOException {
        for (Scheme scheme : List.of(Scheme.ADAPTIVE, Scheme.HYBRID)) {
            try (Subject subject = scheme.open(lab)) {
                subject.prepare();
                subject.create(List.of(PEOPLE.number(0)));
                assertThatThrownBy(() -> Checks.visit(subject, new Stopwatch())).hasMessageContaining("is void");
            }
        }
    }

    /** Cloister refuses to remove a stranger, so a wrong skip would fail. */
    @Test
    void aReplayIsAnEstimateOnlyIfItSkipped() throws IOException {
        List<Trace.Step> steps = IntStream.range(0, 24)
                .mapToObj(step -> new Trace.Step(step % 8 < 4, step % 4))
                .toList();
        try (Subject subject = Scheme.ADAPTIVE.open(lab)) {
            Replay sampled = Replay.of(new Trace("", 0, steps), subject, new Sampling(2, 3), PEOPLE);
            Replay whole = Replay.of(new Trace("", 0, steps), subject, new Sampling(2, 12), PEOPLE);
            assertThat(sampled.total().estimated()).isTrue();
            assertThat(whole.total().estimated()).isFalse();
            assertThat(whole.decrypt().samples()).isEqualTo(2);
        }
    }

    @Test
    void targetsCompareTheRightCells() {
        Findings findings = new Findings();
        findings.put(Measure.REMOVE, Scheme.HYBRID, 1_000_000, Figure.of(4).scaled(10));
        findings.put(Measure.REMOVE, Scheme.cloister(250), 1_000_000, Figure.of(1));
        findings.put(Measure.REMOVE, Scheme.ADAPTIVE, 1_000_000, Figure.of(0.008));
        findings.put(Measure.DECRYPT, Scheme.cloister(1000), 1000, Figure.of(1));
        findings.put(Measure.DECRYPT, Scheme.cloister(4000), 4000, Figure.of(5));
        List<Target> targets = findings.targets();
        assertThat(targets.getFirst().figure()).isEqualTo(new Figure(5000, 5000, 5000, 1, true));
        assertThat(targets.subList(0, 5))
                .extracting(Target::verdict)
                .containsExactly("met", "not measured", "not measured", "not measured", "missed");
    }
}
