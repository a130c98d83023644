package org.cloister.team.internal.model.lists;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.lists.Findings.Skip;
import org.cloister.team.internal.model.lists.Rows.Row;
import org.jspecify.annotations.Nullable;

/** A table whose header names the column of addresses. Columns are chosen by heading alone, never by content. */
final class Table {
    static final int MAX_HEADER = 50_000;

    private final char separator;
    private final List<String> headings;
    private final List<Column> columns;
    private final int chosen;
    private @Nullable String group;

    private Table(char separator, List<String> headings) {
        this.separator = separator;
        this.headings = headings;
        columns = headings.stream().map(Column::headed).toList();
        chosen = columns.indexOf(columns.contains(Column.ADDRESS) ? Column.ADDRESS : Column.SIGN_IN);
    }

    /** The table that this line heads, with whichever separator gives most columns; null if it is no header. */
    static @Nullable Table under(Line line, String separators) throws IOException {
        Table widest = null;
        if (line.text().length() <= MAX_HEADER
                && !line.text().replace("@odata.", "").contains("@")) {
            for (int i = 0; i < separators.length(); i++) {
                Table table = new Table(separators.charAt(i), Rows.cellsOf(line, separators.charAt(i)));
                if (table.isHeaded() && (widest == null || table.columns.size() > widest.columns.size())) {
                    widest = table;
                }
            }
        }
        return widest;
    }

    /** Punctuation aside, "mail.es" would read as a heading. */
    private boolean isHeaded() {
        return chosen >= 0 && (columns.size() > 1 || !Mailbox.anyResembles(headings.getFirst()));
    }

    void read(Lines lines, Findings findings) throws IOException {
        Rows rows = new Rows(lines, separator);
        for (Row row = rows.next(); row != null; row = rows.next()) {
            if (isComment(row)) {
                findings.comment(row.line(), text(row));
            } else if (!isFiller(row)) {
                read(row, findings);
            }
        }
    }

    private void read(Row row, Findings findings) throws Fault {
        checkShape(row);
        checkOneGroup(row);
        Skip reason = reasonToSkip(row);
        if (reason == null) {
            findings.add(row.line(), addressIn(row));
        } else {
            findings.skip(reason, row.line(), row.cell(chosen).isEmpty() ? text(row) : row.cell(chosen));
        }
    }

    private boolean isComment(Row row) throws Fault {
        boolean marked = new Line(row.line(), row.cell(0)).isComment();
        if (marked && columns.size() > 1 && row.cells().size() > 1 && Mailbox.anyResembles(row.cell(chosen))) {
            throw Fault.at(
                    row.line(), Text.quote(text(row)) + " may be a member or a comment. Delete the # or the row.");
        }
        return marked;
    }

    /** An empty row, the header again, or the example in Entra's template. */
    private boolean isFiller(Row row) {
        return row.cells().stream().allMatch(String::isEmpty)
                || row.cells().equals(headings)
                || (columns.get(chosen) == Column.SIGN_IN && row.cell(chosen).regionMatches(true, 0, "Example:", 0, 8));
    }

    /** Cells that slipped sideways could put somebody else's address in the member's column. */
    private void checkShape(Row row) throws Fault {
        for (String cell : row.cells()) {
            if (cell.contains("\n") && cell.contains("@") && cell.indexOf(separator) >= 0) {
                throw Fault.at(
                        row.line(),
                        "the quoted cell " + Text.quote(cell) + " seems to run into the next row. Check its quotes.");
            }
        }
        int size = row.cells().size();
        if (size != columns.size() && !differsOnlyAtItsEnd(row)) {
            throw Fault.at(
                    row.line(),
                    "%s has %d %s, and the header has %d. Give it one for each column, and quote any that holds %s."
                            .formatted(
                                    Text.quote(text(row)),
                                    size,
                                    size == 1 ? "cell" : "cells",
                                    columns.size(),
                                    separator == '\t' ? "a tab" : "\"" + separator + "\""));
        }
    }

    private boolean differsOnlyAtItsEnd(Row row) {
        return row.cells().stream().skip(columns.size()).allMatch(String::isEmpty)
                && columns.stream().skip(row.cells().size()).noneMatch(Column::decides)
                && IntStream.range(0, row.cells().size())
                        .filter(i -> i != chosen && row.cell(i).contains("@"))
                        .allMatch(i -> columns.get(i) == Column.GROUP || columns.get(i) == Column.SIGN_IN);
    }

    private void checkOneGroup(Row row) throws Fault {
        int index = columns.indexOf(Column.GROUP);
        if (index < 0) {
            return;
        }
        if (group == null) {
            group = row.cell(index);
        } else if (!group.equalsIgnoreCase(row.cell(index))) {
            throw Fault.at(
                    row.line(),
                    "this row is about the group %s, and those above about %s. Keep one group's rows."
                            .formatted(Text.quote(row.cell(index)), Text.quote(group)));
        }
    }

    private @Nullable Skip reasonToSkip(Row row) throws Fault {
        for (int i = 0; i < columns.size(); i++) {
            Skip reason =
                    columns.get(i).decides() ? columns.get(i).judge(row.line(), headings.get(i), row.cell(i)) : null;
            if (reason != null) {
                return reason;
            }
        }
        return null;
    }

    private Address addressIn(Row row) throws Fault {
        String cell = row.cell(chosen);
        if (cell.isEmpty()) {
            throw Fault.at(
                    row.line(),
                    "%s has nothing under %s. Fill in the address, or delete the row."
                            .formatted(Text.quote(text(row)), Text.quote(headings.get(chosen))));
        }
        for (int i = 0; i < columns.size(); i++) {
            if (isRival(i) && row.cell(i).contains("@") && !row.cell(i).equalsIgnoreCase(cell)) {
                throw Fault.at(
                        row.line(),
                        ("%s under %s and %s under %s could each be the member."
                                        + " Head the right column \"email\", and delete the other.")
                                .formatted(
                                        Text.quote(cell),
                                        Text.quote(headings.get(chosen)),
                                        Text.quote(row.cell(i)),
                                        Text.quote(headings.get(i))));
            }
        }
        if (cell.toUpperCase(Locale.ROOT).contains("#EXT#")) {
            throw Fault.at(
                    row.line(), Text.quote(cell) + " is a guest's sign-in name, not their address. Export \"mail\".");
        }
        return Mailbox.parse(row.line(), cell);
    }

    /** A sign-in name is a weak claim, which an address in any other column contests. */
    private boolean isRival(int index) {
        return columns.get(index) == Column.ADDRESS
                || (columns.get(chosen) == Column.SIGN_IN && columns.get(index) != Column.GROUP);
    }

    private String text(Row row) {
        return String.join(String.valueOf(separator), row.cells());
    }
}
