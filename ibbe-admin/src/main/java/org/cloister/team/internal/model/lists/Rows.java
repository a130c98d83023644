package org.cloister.team.internal.model.lists;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Lines as rows of trimmed cells. A quoted cell may span lines, but a row is bounded like one line. */
final class Rows {
    /** A row, and the line on which it starts. */
    record Row(int line, List<String> cells) {
        /** Empty past the row's end. */
        String cell(int index) {
            return index < cells.size() ? cells.get(index) : "";
        }
    }

    private final Feed feed;
    private final Iterator<CSVRecord> records;

    Rows(Lines lines, char separator) throws IOException {
        feed = new Feed(lines);
        records = CSVParser.parse(feed, format(separator)).iterator();
    }

    /** The cells of a line that stands alone; none if it is not CSV with this separator. */
    static List<String> cellsOf(Line line, char separator) throws IOException {
        try (CSVParser parser = CSVParser.parse(line.text(), format(separator))) {
            return parser.stream().flatMap(CSVRecord::stream).map(Text::trim).toList();
        } catch (UncheckedIOException _) {
            return List.of();
        }
    }

    /** The next row, or null at the end. */
    @Nullable
    Row next() throws IOException {
        feed.beginRow();
        try {
            if (!records.hasNext()) {
                return null;
            }
            String[] cells = records.next().values();
            Arrays.setAll(cells, i -> Text.trim(cells[i]));
            return new Row(feed.first.number(), Arrays.asList(cells));
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof CSVException ? feed.unmatchedQuote() : Objects.requireNonNull(e.getCause());
        }
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(separator != '\t')
                .get();
    }

    /** Hands the parser no more than a line at a time, and so knows where each row starts and how long it grows. */
    private static final class Feed extends Reader {
        private final Lines lines;
        private Line first = new Line(0, "");
        private int rowLength;
        private String text = "";
        private int position;

        Feed(Lines lines) {
            this.lines = lines;
        }

        void beginRow() {
            rowLength = 0;
        }

        Fault unmatchedQuote() {
            return Fault.at(
                    first.number(),
                    Text.quote(first.text()) + " has a quotation mark without its partner. Add or remove one.");
        }

        @Override
        public int read(char[] target, int offset, int length) throws IOException {
            if (position == text.length()) {
                Line line = lines.next();
                if (line == null) {
                    return -1;
                }
                if (rowLength == 0) {
                    first = line;
                } else if (rowLength > Lines.MAX_LENGTH) {
                    throw unmatchedQuote();
                }
                text = line.text() + '\n';
                position = 0;
                rowLength += text.length();
            }
            int count = Math.min(length, text.length() - position);
            text.getChars(position, position + count, target, offset);
            position += count;
            return count;
        }

        @Override
        public void close() {}
    }
}
