package org.cloister.bench.internal.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloister.bench.internal.Figure;
import org.cloister.bench.internal.Row;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Table;
import org.cloister.bench.internal.Unit;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;

/** The process that stands for a small device: it seals and unseals on {@code jvm}. {@link DevicePart} starts it. */
final class SmallDevice {
    static final String SUBJECT = "device";

    private SmallDevice() {}

    /** What {@link #main} reads from its standard input. It works in the folder of the file that gets its rows. */
    static String orders(Plan plan, Kit kit, Path rows) {
        return Stream.of(
                        plan.seed(),
                        plan.counts().stream().map(String::valueOf).collect(Collectors.joining(",")),
                        plan.megabytes(),
                        plan.rounds(),
                        kit.text(),
                        rows.toUri())
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
    }

    static List<Row> readRows(Path file) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            Iterator<String> cells = List.of(line.split("\t", -1)).iterator();
            String measure = cells.next();
            String setting = cells.next();
            Unit unit = Unit.valueOf(cells.next());
            Figure figure = new Figure(
                    Double.parseDouble(cells.next()),
                    Double.parseDouble(cells.next()),
                    Double.parseDouble(cells.next()),
                    Integer.parseInt(cells.next()),
                    false);
            rows.add(new Row(measure, SUBJECT, setting, unit, figure));
        }
        return rows;
    }

    public static void main(String[] unused) throws IOException {
        Iterator<String> orders =
                new String(System.in.readAllBytes(), UTF_8).lines().iterator();
        Plan plan = new Plan(
                Long.parseLong(orders.next()),
                Stream.of(orders.next().split(",", -1)).map(Integer::valueOf).toList(),
                Integer.parseInt(orders.next()),
                Integer.parseInt(orders.next()));
        Kit kit = Kit.parse(orders.next());
        Path rows = Path.of(URI.create(orders.next()));
        try (Engine engine = Engines.open(EngineKind.JVM);
                Scratch scratch = new Scratch(requireNonNull(rows.getParent()))) {
            Table table = measure(new Holder(SUBJECT, engine, kit), plan, scratch);
            Files.write(
                    rows, table.results().rows().stream().map(SmallDevice::line).toList());
        }
    }

    /** The stream that starts cold also warms the code up for the rest. */
    private static Table measure(Holder holder, Plan plan, Scratch scratch) throws IOException {
        Table table = new Table();
        LiveStream stream = new LiveStream(holder, plan);
        Figure cold = Figure.of(stream.delays(1));
        new PayloadsPart(holder, plan, scratch).measure(table, Map.of());
        KeysPart keys = new KeysPart(holder, table, plan.rounds());
        for (Scheme scheme : Scheme.values()) {
            for (Shape shape : plan.shapes()) {
                keys.measure(scheme, shape);
            }
        }
        stream.measure(table, plan.rounds());
        table.add(LiveStream.FIRST + ", cold", SUBJECT, LiveStream.SETTING, Unit.SECONDS, cold);
        return table;
    }

    private static String line(Row row) {
        Figure figure = requireNonNull(row.figure());
        return Stream.of(
                        row.measure(),
                        row.setting(),
                        row.unit().name(),
                        figure.median(),
                        figure.min(),
                        figure.max(),
                        figure.samples())
                .map(Object::toString)
                .collect(Collectors.joining("\t"));
    }
}
