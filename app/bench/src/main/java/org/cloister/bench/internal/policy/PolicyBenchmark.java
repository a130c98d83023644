package org.cloister.bench.internal.policy;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.cloister.bench.internal.Benchmark;
import org.cloister.bench.internal.Choices;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Unattended;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.usecase.Workspace;
import org.jspecify.annotations.Nullable;

/** What attribute-based encryption costs an authority, a member and a small device. */
public final class PolicyBenchmark implements Benchmark {
    static final List<Integer> USUAL_COUNTS = List.of(1, 2, 5, 10, 20, 30, 50);

    private static final int MOST_ATTRIBUTES = 128;
    /** A native key takes milliseconds, so it can be sampled this much more often than a file. */
    private static final int KEYS_A_ROUND = 5;

    private enum Part {
        KEYS,
        PAYLOADS,
        STREAM,
        DEVICE,
        MONITOR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Set<Part> parts;
    private final List<Integer> counts;
    private final @Nullable Integer megabytes;
    private final @Nullable Integer rounds;

    /** An empty list or a null stands for the usual. */
    public PolicyBenchmark(
            List<String> parts, List<Integer> counts, @Nullable Integer megabytes, @Nullable Integer rounds)
            throws CloisterException {
        for (int count : counts) {
            Choices.number("--attributes", count, MOST_ATTRIBUTES);
        }
        this.parts = Choices.named("--parts", parts, Part.class);
        this.counts = counts.stream().distinct().sorted().toList();
        this.megabytes = Choices.number("--size", megabytes);
        this.rounds = Choices.number("--rounds", rounds);
    }

    @Override
    public Results run(Settings settings) throws IOException {
        Plan plan = plan(settings);
        Table table = new Table();
        try (Scratch scratch = new Scratch(settings.dir());
                Workspace workspace = new Workspace(
                        scratch.path("profile"),
                        settings.engine(),
                        new Unattended(Id.random().toString()),
                        InstantSource.system())) {
            Engine engine = workspace.engine();
            Issuer issuer = new Issuer(engine);
            Kit kit = issuer.kit(plan);
            Holder holder = new Holder(engine.kind().toString(), engine, kit);
            table.note("Measured on the " + engine.kind() + " engine, in " + settings.dir() + ".");
            for (Part part : parts) {
                settings.progress().accept(part.toString());
                switch (part) {
                    case KEYS -> measureKeys(holder, issuer, engine.kind(), plan, table);
                    case PAYLOADS -> {
                        try (PutRival put = new PutRival(workspace, scratch.path("vault"))) {
                            new PayloadsPart(holder, plan, scratch).measure(table, Map.of(PutRival.PUT, put));
                        }
                    }
                    case STREAM -> new LiveStream(holder, plan).measure(table, plan.rounds());
                    case DEVICE -> DevicePart.measure(settings, scratch, plan, kit, table);
                    case MONITOR -> table.add(MonitorRates.measure(settings));
                }
            }
            Findings findings = new Findings(table, plan, holder.subject());
            findings.addTargets();
            findings.addPlots();
        }
        return table.results();
    }

    private Plan plan(Settings settings) {
        List<Integer> usual =
                settings.full() ? IntStream.rangeClosed(1, 50).boxed().toList() : USUAL_COUNTS;
        int samples = requireNonNullElse(rounds, settings.full() ? 9 : 3);
        return new Plan(
                settings.seed(), counts.isEmpty() ? usual : counts, requireNonNullElse(megabytes, 100), samples);
    }

    private static void measureKeys(Holder holder, Issuer issuer, EngineKind engine, Plan plan, Table table)
            throws IOException {
        KeysPart keys = new KeysPart(holder, table, KEYS_A_ROUND * plan.rounds());
        for (Scheme scheme : Scheme.values()) {
            for (Shape shape : plan.shapes()) {
                keys.measure(scheme, shape, issuer);
            }
            if (engine == EngineKind.SOFTWARE) {
                keys.measureHeap(scheme, Shape.allOf(plan.counts().getLast(), plan.seed()), issuer);
            }
        }
        keys.reportPairing();
    }
}
