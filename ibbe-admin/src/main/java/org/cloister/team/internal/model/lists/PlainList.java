package org.cloister.team.internal.model.lists;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A list without a header: one address a line, or recipients copied from a mail program. */
final class PlainList {
    private static final Pattern FIELD_NAME = Pattern.compile("(?i)^(to|cc|bcc):");

    private final Findings findings;
    private int linesRead;

    /** Bare addresses side by side are recipients if their line is the only one. Otherwise they may be columns. */
    private @Nullable Line sideBySide;

    PlainList(Findings findings) {
        this.findings = findings;
    }

    void read(List<Line> first, Lines rest) throws IOException {
        for (Line line : first) {
            read(line);
        }
        for (Line line = rest.next(); line != null; line = rest.next()) {
            if (line.isComment()) {
                findings.comment(line.number(), line.text());
            } else if (!line.isEmptyRow()) {
                read(line);
            }
        }
    }

    private void read(Line line) throws Fault {
        String text = line.text();
        List<String> recipients =
                split(text.contains(":") ? FIELD_NAME.matcher(text).replaceFirst("") : text);
        for (String recipient : recipients) {
            findings.add(line.number(), Mailbox.parse(line.number(), recipient));
        }
        if (sideBySide == null && recipients.size() > 1 && !text.contains("<")) {
            sideBySide = line;
        }
        if (++linesRead > 1 && sideBySide != null) {
            throw Fault.at(
                    sideBySide.number(),
                    Text.quote(sideBySide.text()) + " has several addresses, and no header says which is the member's."
                            + " Head that column \"email\", or write one address a line.");
        }
    }

    /** A comma separates only after an address, since Outlook leaves "Surname, Name" unquoted. */
    private static List<String> split(String text) {
        List<String> recipients = new ArrayList<>();
        boolean quoted = false;
        boolean afterAddress = false;
        boolean empty = true;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!quoted && (c == ';' || c == '\t' || (c == ',' && (afterAddress || empty)))) {
                keepUnlessEmpty(text.substring(start, i), recipients);
                start = i + 1;
                afterAddress = false;
                empty = true;
            } else {
                quoted ^= c == '"';
                afterAddress |= c == '@';
                empty &= c == '"' || Text.isPadding(c);
            }
        }
        keepUnlessEmpty(text.substring(start), recipients);
        return recipients;
    }

    private static void keepUnlessEmpty(String part, List<String> recipients) {
        String trimmed = Text.trim(part);
        if (!trimmed.isEmpty() && !trimmed.equals("\"\"")) {
            recipients.add(trimmed);
        }
    }
}
