package org.cloister.bench.internal.policy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Noise;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Unit;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.usecase.files.OutputFile;

/** Seals and unseals files of each size. The clock stops when what was written is on the disk. */
final class PayloadsPart {
    static final String SEAL = "seal file";
    static final String UNSEAL = "unseal file";

    /** Something else that takes the same file in, in turn with sealing. It returns the seconds that it took. */
    interface Rival {
        double take(Path file) throws IOException;
    }

    private interface Filter {
        void apply(Shape shape, InputStream in, OutputStream out) throws IOException;
    }

    private final Holder holder;
    private final Plan plan;
    private final Scratch scratch;
    private final Shape shape;
    private final Noise noise;

    PayloadsPart(Holder holder, Plan plan, Scratch scratch) throws CloisterException {
        this.holder = holder;
        this.plan = plan;
        this.scratch = scratch;
        this.shape = plan.payloadShape();
        this.noise = new Noise(plan.seed());
    }

    static String setting(long size) {
        return "size=" + Unit.BYTES.format((double) size).replace(" ", "");
    }

    /** Rivals are given by the name of their measure. */
    void measure(Table table, Map<String, Rival> rivals) throws IOException {
        // Largest first, since that is what warms the code up.
        Deque<Results> bySize = new ArrayDeque<>();
        for (long size : plan.payloads().reversed()) {
            bySize.push(measure(size, rivals));
        }
        bySize.forEach(table::add);
    }

    private Results measure(long size, Map<String, Rival> rivals) throws IOException {
        Path source = scratch.path("source");
        noise.create(source, 0, size, true);
        round(source, rivals);
        Map<String, List<Double>> samples = new LinkedHashMap<>();
        for (int round = 0; round < plan.rounds(); round++) {
            round(source, rivals)
                    .forEach((measure, seconds) -> samples.computeIfAbsent(measure, _ -> new ArrayList<>())
                            .add(seconds));
        }
        Table table = new Table();
        samples.forEach((measure, seconds) ->
                table.add(measure, holder.subject(), setting(size), Unit.SECONDS, Figure.of(seconds)));
        table.add("heap while streaming", holder.subject(), setting(size), Unit.BYTES, Figure.of(heldBytes(source)));
        Files.delete(source);
        return table.results();
    }

    private Map<String, Double> round(Path source, Map<String, Rival> rivals) throws IOException {
        Path folder = Files.createDirectory(scratch.path("round"));
        Path sealed = folder.resolve("sealed");
        Path opened = folder.resolve("opened");
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put(SEAL, Stopwatch.seconds(() -> pass(holder::seal, source, sealed)));
        seconds.put(UNSEAL, Stopwatch.seconds(() -> pass(holder::unseal, sealed, opened)));
        noise.check(opened, 0, Files.size(source));
        Disk.deleteTree(folder);
        Scratch.sync(Disk.parentOf(folder));
        for (Map.Entry<String, Rival> rival : rivals.entrySet()) {
            seconds.put(rival.getKey(), rival.getValue().take(source));
        }
        return seconds;
    }

    /** Writes as the commands do: to another name, which is synced and renamed. */
    private void pass(Filter filter, Path from, Path to) throws IOException {
        try (InputStream in = Files.newInputStream(from)) {
            OutputFile.write(to, false, out -> filter.apply(shape, in, out));
        }
    }

    /** The more of what sealing and unsealing keep alive. */
    private double heldBytes(Path source) throws IOException {
        Path sealed = scratch.path("sealed");
        try (HeapGauge clear = new HeapGauge(source);
                OutputStream out = Files.newOutputStream(sealed)) {
            holder.seal(shape, clear, out);
            try (HeapGauge in = new HeapGauge(sealed)) {
                holder.unseal(shape, in, OutputStream.nullOutputStream());
                return (double) Math.max(clear.growth(), in.growth());
            }
        } finally {
            Files.deleteIfExists(sealed);
        }
    }
}
