package org.cloister.bench.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Lines through medians on logarithmic axes, with a whisker for each spread. Estimates are hollow. */
public final class LinePlot {
    private static final int HEIGHT = 400;
    private static final int LEFT = 80;
    private static final int RIGHT = 540;
    private static final int TOP = 56;
    private static final int BOTTOM = 340;
    private static final int KEY = RIGHT + 30;
    private static final int KEY_LINE = 20;

    private final String title;
    private final String across;
    private final Unit unit;
    private final Map<String, SortedMap<Long, Figure>> lines = new LinkedHashMap<>();

    /** {@code across} names the horizontal axis, and the unit is that of the vertical one. */
    public LinePlot(String title, String across, Unit unit) {
        this.title = title;
        this.across = across;
        this.unit = unit;
    }

    /** The figure must be positive. An {@code x} of zero makes the horizontal axis linear. */
    public LinePlot add(String series, long x, Figure figure) {
        lines.computeIfAbsent(series, _ -> new TreeMap<>()).put(x, figure);
        return this;
    }

    /** Needs at least one point. */
    public Plot draw(String name) {
        Axis xs = Axis.through(
                lines.values().stream().flatMap(line -> line.keySet().stream()).mapToDouble(Long::doubleValue));
        Axis ys = Axis.decades(figures().flatMapToDouble(figure -> DoubleStream.of(figure.min(), figure.max())));
        Svg svg = new Svg(title, HEIGHT);
        drawGrid(svg, xs, ys);
        int series = 0;
        for (var line : lines.entrySet()) {
            drawLine(svg, xs, ys, line.getValue(), Svg.colour(series));
            drawKey(svg, series, line.getKey(), Svg.colour(series), false);
            series++;
        }
        if (figures().anyMatch(Figure::estimated)) {
            drawKey(svg, series, "estimated", Svg.INK, true);
        }
        return new Plot(name, svg.finish());
    }

    private Stream<Figure> figures() {
        return lines.values().stream().flatMap(line -> line.values().stream());
    }

    private void drawGrid(Svg svg, Axis xs, Axis ys) {
        for (double tick : xs.ticks()) {
            svg.line(x(xs, tick), TOP, x(xs, tick), BOTTOM, Svg.GRID, 1);
            svg.text(x(xs, tick), BOTTOM + 16, "middle", Unit.COUNT.format(tick));
        }
        for (double tick : ys.ticks()) {
            svg.line(LEFT, y(ys, tick), RIGHT, y(ys, tick), Svg.GRID, 1);
            svg.text(LEFT - 10, y(ys, tick), "end", unit.format(tick));
        }
        svg.text((LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle", across);
    }

    private static void drawLine(Svg svg, Axis xs, Axis ys, SortedMap<Long, Figure> points, String colour) {
        var from = points.firstEntry();
        for (var to : points.entrySet()) {
            double x = x(xs, to.getKey().doubleValue());
            Figure figure = to.getValue();
            double fromY = y(ys, from.getValue().median());
            svg.line(x(xs, from.getKey().doubleValue()), fromY, x, y(ys, figure.median()), colour, 2);
            svg.line(x, y(ys, figure.min()), x, y(ys, figure.max()), colour, 1);
            from = to;
        }
        points.forEach(
                (at, figure) -> svg.dot(x(xs, at.doubleValue()), y(ys, figure.median()), colour, figure.estimated()));
    }

    private static void drawKey(Svg svg, int line, String label, String colour, boolean hollow) {
        svg.dot(KEY, TOP + line * KEY_LINE, colour, hollow);
        svg.text(KEY + 12, TOP + line * KEY_LINE, "start", label);
    }

    private static double x(Axis axis, double value) {
        return LEFT + axis.place(value) * (RIGHT - LEFT);
    }

    private static double y(Axis axis, double value) {
        return BOTTOM - axis.place(value) * (BOTTOM - TOP);
    }
}
