package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.team.internal.model.lists.Findings.Skip;
import org.jspecify.annotations.Nullable;

/** The {@code mail} of each person in an LDAP export (RFC 2849). A value that is given as a URL is never fetched. */
final class Ldif {
    private static final Pattern BEGINNING = Pattern.compile("(?i)dn:.*|version: *1\\s*");
    private static final Pattern ATTRIBUTE = Pattern.compile("(?s)([\\w.-]++)(?:;[^:]*+)?:(:?)(.*)");
    private static final Pattern GROUP_CLASS = Pattern.compile("(?i)group(of.*)?|(posix|mail)group");
    private static final Pattern CONTAINER = Pattern.compile("(?i)(ou|dc|o|c)=.*|container|organizationalUnit");

    private final Findings findings;
    private @Nullable Entry entry;

    /** What matters of the entry that is being read. */
    private static final class Entry {
        final Line name;

        @Nullable
        Skip skip;

        @Nullable
        Line mail;

        @Nullable
        Line otherMail;

        Entry(Line name) {
            this.name = name;
        }
    }

    Ldif(Findings findings) {
        this.findings = findings;
    }

    static boolean beginsWith(Line line) {
        return BEGINNING.matcher(line.text()).matches();
    }

    /** LDIF folds long lines, comments too, and begins the rest with a space. */
    static boolean isContinuation(Line line) {
        return line.text().startsWith(" ");
    }

    void read(Line first, Lines lines) throws IOException {
        Line line = first;
        while (line != null) {
            int number = line.number();
            StringBuilder unfolded = new StringBuilder(line.text().stripTrailing());
            for (line = lines.next(); line != null && isContinuation(line); line = lines.next()) {
                if (unfolded.append(line.text().substring(1).stripTrailing()).length() > Lines.MAX_LENGTH) {
                    throw Lines.tooLong(number);
                }
            }
            Line whole = new Line(number, unfolded.toString());
            if (!whole.text().isBlank() && !whole.isComment()) {
                readAttribute(whole);
            }
        }
        endEntry();
    }

    private void readAttribute(Line line) throws Fault {
        Matcher attribute = ATTRIBUTE.matcher(line.text());
        if (!attribute.matches()) {
            throw fault(line, "is not an LDIF attribute. Write it as \"name: value\", or export the list again.");
        }
        switch (attribute.group(1).toLowerCase(Locale.ROOT)) {
            case "dn" -> {
                endEntry();
                entry = new Entry(value(line, attribute));
                if (CONTAINER.matcher(entry.name.text()).matches()) {
                    entry.skip = Skip.NOT_A_PERSON;
                }
            }
            case "mail" -> addMail(entryOf(line), value(line, attribute));
            case "objectclass" -> classify(entryOf(line), value(line, attribute).text());
            case "changetype" -> {
                if (!value(line, attribute).text().equalsIgnoreCase("add")) {
                    throw fault(line, "describes a change, not a person. Export the members themselves.");
                }
            }
            case "result" -> {
                if (!value(line, attribute).text().startsWith("0")) {
                    throw fault(line, "says that the search failed, so people may be missing. Export them again.");
                }
            }
            default -> {}
        }
    }

    private static void addMail(Entry entry, Line mail) {
        if (entry.mail == null) {
            entry.mail = mail;
        } else if (!entry.mail.text().equalsIgnoreCase(mail.text())) {
            entry.otherMail = mail;
        }
    }

    private static void classify(Entry entry, String objectClass) {
        if (GROUP_CLASS.matcher(objectClass).matches()) {
            entry.skip = Skip.GROUP;
        } else if (CONTAINER.matcher(objectClass).matches() || objectClass.equalsIgnoreCase("computer")) {
            entry.skip = Skip.NOT_A_PERSON;
        }
    }

    private Entry entryOf(Line line) throws Fault {
        if (entry == null) {
            throw fault(line, "belongs to no entry. Put a \"dn:\" line above it.");
        }
        return entry;
    }

    private void endEntry() throws Fault {
        if (entry == null) {
            return;
        }
        if (entry.skip != null) {
            findings.skip(entry.skip, entry.name.number(), entry.name.text());
        } else if (entry.mail == null) {
            throw fault(entry.name, "has no \"mail\". Add the address, or delete the entry.");
        } else if (entry.otherMail != null) {
            throw fault(
                    entry.otherMail,
                    "is a second address of " + Text.quote(entry.name.text()) + ". Keep the one that they join with.");
        } else {
            findings.add(entry.mail.number(), Mailbox.parse(entry.mail.number(), entry.mail.text()));
        }
    }

    private static Line value(Line line, Matcher attribute) throws Fault {
        String value = Text.trim(attribute.group(3));
        try {
            boolean encoded = !attribute.group(2).isEmpty();
            return new Line(
                    line.number(), encoded ? new String(Base64.getDecoder().decode(value), UTF_8) : value);
        } catch (IllegalArgumentException _) {
            throw fault(line, "has two colons, but no Base64 after them. Write plain text after one colon.");
        }
    }

    private static Fault fault(Line line, String causeAndFix) {
        return Fault.at(line.number(), Text.quote(line.text()) + " " + causeAndFix);
    }
}
