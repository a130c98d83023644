package org.cloister.bench.internal.policy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Unit;

/** Makes, seals and unseals one key, for each shape in both schemes. */
final class KeysPart {
    static final String KEY = "key";
    static final String SEAL = "seal";
    static final String UNSEAL = "unseal";
    static final String IN_PAIRINGS = ", in pairings";
    private static final String PAIRING = "pairing";

    private final Holder holder;
    private final Table table;
    private final int rounds;
    private final List<Double> pairings = new ArrayList<>();

    KeysPart(Holder holder, Table table, int rounds) {
        this.holder = holder;
        this.table = table;
        this.rounds = rounds;
    }

    /** What a member does, on any engine. */
    void measure(Scheme scheme, Shape shape) throws IOException {
        Stopwatch.inTurns(rounds, steps(scheme, shape))
                .forEach((step, figure) -> add(scheme, shape, step, Unit.SECONDS, figure));
    }

    /** That and what the authority does, each against the pairings that were timed between them. */
    void measure(Scheme scheme, Shape shape, Issuer issuer) throws IOException {
        SequencedMap<String, Stopwatch.Work> steps = steps(scheme, shape);
        steps.putFirst(KEY, () -> issuer.issue(scheme.ofKey(shape)));
        steps.putFirst(PAIRING, issuer.instruments()::pair);
        Map<String, Figure> times = Stopwatch.inTurns(rounds, steps);
        Figure pairing = requireNonNull(times.remove(PAIRING));
        times.forEach((step, figure) -> add(scheme, shape, step, Unit.SECONDS, figure));
        times.forEach((step, figure) -> add(scheme, shape, step + IN_PAIRINGS, Unit.TIMES, figure.over(pairing)));
        add(scheme, shape, "sealed key", Unit.BYTES, Figure.of(holder.sealKey(scheme, shape).length));
        pairings.add(pairing.median());
    }

    /** Adds the time of a pairing, over all that was measured against one. */
    void reportPairing() {
        table.add(PAIRING, holder.subject(), "", Unit.SECONDS, Figure.of(pairings));
    }

    /** The most that the core allocates in any step. Only the {@code software} engine counts it. */
    void measureHeap(Scheme scheme, Shape shape, Issuer issuer) throws IOException {
        issuer.instruments().takeHeapPeak();
        issuer.issue(scheme.ofKey(shape));
        holder.unsealKey(scheme, shape, holder.sealKey(scheme, shape));
        add(scheme, shape, "enclave's heap", Unit.BYTES, Figure.of((double)
                issuer.instruments().takeHeapPeak()));
    }

    private SequencedMap<String, Stopwatch.Work> steps(Scheme scheme, Shape shape) {
        byte[] sealed = holder.sealKey(scheme, shape);
        SequencedMap<String, Stopwatch.Work> steps = new LinkedHashMap<>();
        steps.put(SEAL, () -> holder.sealKey(scheme, shape));
        steps.put(UNSEAL, () -> holder.unsealKey(scheme, shape, sealed));
        return steps;
    }

    private void add(Scheme scheme, Shape shape, String what, Unit unit, Figure figure) {
        table.add(scheme.measure(what), holder.subject(), shape.name(), unit, figure);
    }
}
