package org.cloister.bench.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;

/** What a figure counts. Prefixes are decimal: 1 MB is 1,000,000 bytes. */
public enum Unit {
    SECONDS("s", 1e-6, " µs", " ms", " s"),
    BYTES("B", 1, " B", " KB", " MB", " GB", " TB"),
    BYTES_PER_SECOND("B/s", 1, " B/s", " KB/s", " MB/s", " GB/s"),
    PER_SECOND("1/s", 1, "/s"),
    TIMES("ratio", 1, "×"),
    COUNT("count", 1, "");

    private static final MathContext DIGITS = new MathContext(3);

    private final String symbol;
    private final double smallest;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> suffixes;

    Unit(String symbol, double smallest, String... suffixes) {
        this.symbol = symbol;
        this.smallest = smallest;
        this.suffixes = List.of(suffixes);
    }

    /** The name that scripts read, of the unit without a prefix. */
    public String symbol() {
        return symbol;
    }

    /** Three significant digits, under the prefix that suits them. A count keeps all its digits. */
    public String format(double value) {
        BigDecimal scaled = BigDecimal.valueOf(value / smallest).round(this == COUNT ? MathContext.DECIMAL64 : DIGITS);
        int prefix = 0;
        for (; prefix < suffixes.size() - 1 && scaled.doubleValue() >= 1000; prefix++) {
            scaled = scaled.movePointLeft(3);
        }
        NumberFormat digits = NumberFormat.getInstance(Locale.ROOT);
        digits.setMaximumFractionDigits(6);
        return digits.format(scaled) + suffixes.get(prefix);
    }
}
