package org.cloister.bench.internal;

import java.util.List;
import java.util.Locale;

/** A drawing with a title, on white so that it reads on a dark page too. Whatever is given as text stays text. */
final class Svg {
    static final int WIDTH = 760;
    static final String INK = "#222222";
    static final String GRID = "#dddddd";

    /** Okabe and Ito's, which colour-blind readers can tell apart. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999");

    private final StringBuilder body = new StringBuilder();

    Svg(String title, int height) {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' role='img'"
                        + " font-family='sans-serif' font-size='12' fill='%s'>",
                WIDTH, height, INK);
        add("<title>%s</title>", escape(title));
        box(0, 0, WIDTH, height, "#ffffff");
        add("<text x='20' y='28' font-size='15' font-weight='bold'>%s</text>", escape(title));
    }

    static String colour(int series) {
        return COLOURS.get(series % COLOURS.size());
    }

    /** The anchor is {@code start}, {@code middle} or {@code end}, and {@code y} is the middle of the line. */
    void text(double x, double y, String anchor, String text) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y + 4, anchor, escape(text));
    }

    void line(double x1, double y1, double x2, double y2, String colour, int width) {
        add(
                "<line x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f' stroke='%s' stroke-width='%d'/>",
                x1, y1, x2, y2, colour, width);
    }

    void box(double x, double y, double width, double height, String colour) {
        add("<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>", x, y, width, height, colour);
    }

    void dot(double x, double y, String colour, boolean hollow) {
        add(
                "<circle cx='%.1f' cy='%.1f' r='3.5' stroke='%s' stroke-width='1.5' fill='%s'/>",
                x, y, colour, hollow ? "#ffffff" : colour);
    }

    String finish() {
        return body + "</svg>\n";
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        body.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    /** XML has no way to write most control characters. */
    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", "\uFFFD");
    }
}
