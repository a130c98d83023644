package org.cloister.team.internal.model.lists;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.lists.Findings.Skip;

/** Tells from a list's first lines which kind it is, and has it read as that. */
final class ListReader {
    private static final int MAX_TITLES = 100;
    private static final String USUAL_SEPARATORS = ",;\t|";

    /** Excel's hint, which it quotes and pads like any other cell when it saves the file again. */
    private static final Pattern DECLARED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\\s]*+");

    private ListReader() {}

    static MemberList read(InputStream in, String name) throws IOException {
        try {
            Findings findings = new Findings();
            read(new Lines(in), findings);
            return findings.toList();
        } catch (Fault fault) {
            throw CloisterException.invalidInput(fault.messageAbout(name));
        }
    }

    private static void read(Lines lines, Findings findings) throws IOException {
        String separators = USUAL_SEPARATORS;
        List<Line> titles = new ArrayList<>();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (line.isComment()) {
                findings.comment(line.number(), line.text());
                continue;
            }
            if (line.isEmptyRow()) {
                continue;
            }
            if (Ldif.beginsWith(line) && titles.stream().allMatch(Ldif::isContinuation)) {
                new Ldif(findings).read(line, lines);
                return;
            }
            Matcher declared = DECLARED_SEPARATOR.matcher(line.text());
            if (declared.matches()) {
                separators = declared.group(1);
                continue;
            }
            Table table = Table.under(line, separators);
            if (table != null) {
                titles.forEach(title -> findings.skip(Skip.TITLE, title.number(), title.text()));
                table.read(lines, findings);
                return;
            }
            titles.add(line);
            if (titles.size() > MAX_TITLES
                    || line.text().length() > Table.MAX_HEADER
                    || Mailbox.anyResembles(line.text())) {
                break;
            }
        }
        refuseUnknownHeader(titles);
        // Only a header proves that the lines above it were titles. Without one, each must name somebody.
        new PlainList(findings).read(titles, lines);
    }

    /** Explains a table that has no known heading better than "not an address" would. */
    private static void refuseUnknownHeader(List<Line> first) throws IOException {
        if (first.size() < 2 || first.getLast().text().length() > Table.MAX_HEADER) {
            return;
        }
        Line header = first.get(first.size() - 2);
        Line row = first.getLast();
        for (int i = 0; i < USUAL_SEPARATORS.length(); i++) {
            int width = Rows.cellsOf(header, USUAL_SEPARATORS.charAt(i)).size();
            if (width > 1
                    && width == Rows.cellsOf(row, USUAL_SEPARATORS.charAt(i)).size()) {
                throw Fault.at(
                        header.number(),
                        "%s does not say which column of line %d, %s, holds the member. Head that column \"email\"."
                                .formatted(Text.quote(header.text()), row.number(), Text.quote(row.text())));
            }
        }
    }
}
