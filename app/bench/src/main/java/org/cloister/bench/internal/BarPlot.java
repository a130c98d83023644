package org.cloister.bench.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Groups of horizontal bars on one linear scale from zero, each with its name, its median and its spread. */
public final class BarPlot {
    private static final int LEFT = 230;
    private static final int RIGHT = 620;
    private static final int TOP = 56;
    private static final int LINE = 20;
    private static final int BAR = 14;

    private final String title;
    private final Unit unit;
    private final Map<String, Map<String, Figure>> groups = new LinkedHashMap<>();

    public BarPlot(String title, Unit unit) {
        this.title = title;
        this.unit = unit;
    }

    /** A series keeps its colour from group to group. */
    public BarPlot add(String group, String series, Figure figure) {
        groups.computeIfAbsent(group, _ -> new LinkedHashMap<>()).put(series, figure);
        return this;
    }

    /** Needs at least one bar that is longer than zero. */
    public Plot draw(String name) {
        var bars = groups.values().stream()
                .flatMap(group -> group.entrySet().stream())
                .toList();
        List<String> series = bars.stream().map(Map.Entry::getKey).distinct().toList();
        double scale = (RIGHT - LEFT)
                / bars.stream().mapToDouble(bar -> bar.getValue().max()).max().orElseThrow();
        Svg svg = new Svg(title, TOP + LINE * (bars.size() + 2 * groups.size()) - LINE / 2);
        int y = TOP;
        for (var group : groups.entrySet()) {
            svg.text(LEFT, y, "start", group.getKey());
            for (var bar : group.getValue().entrySet()) {
                y += LINE;
                svg.text(LEFT - 10, y, "end", bar.getKey());
                drawBar(svg, y, scale, bar.getValue(), Svg.colour(series.indexOf(bar.getKey())));
            }
            y += 2 * LINE;
        }
        return new Plot(name, svg.finish());
    }

    private void drawBar(Svg svg, int y, double scale, Figure figure, String colour) {
        double end = LEFT + figure.max() * scale;
        svg.box(LEFT, y - BAR / 2.0, figure.median() * scale, BAR, colour);
        svg.line(LEFT + figure.min() * scale, y, end, y, Svg.INK, 1);
        svg.text(end + 8, y, "start", unit.format(figure.median()) + (figure.estimated() ? ", estimated" : ""));
    }
}
