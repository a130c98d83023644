package org.cloister.team.internal.lists;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.team.Address;
import org.cloister.team.Applicant;
import org.cloister.team.Code;

/** Reads lines of an address and a device's code, as typed or as a spreadsheet saves two columns. */
public final class ApplicantReader {
    /** One approval must fit a record, even if every address is of the greatest length. */
    private static final int MAX_APPLICANTS = 5000;

    /** An address holds none of these, and a code only spaces, which it forgives. */
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z},;\"]+");

    private static final Pattern HEADER = Pattern.compile("(?i)[^@]*code[^@]*");

    private ApplicantReader() {}

    public static List<Applicant> read(InputStream in, String name) throws IOException {
        try {
            return read(new Lines(in));
        } catch (Fault fault) {
            throw CloisterException.invalidInput(fault.messageAbout(name));
        }
    }

    private static List<Applicant> read(Lines lines) throws IOException {
        Set<Applicant> applicants = new LinkedHashSet<>();
        for (Line line = lines.next(); line != null; line = lines.next()) {
            boolean isHeader = line.number() == 1 && HEADER.matcher(line.text()).matches();
            if (!isHeader && !line.isComment() && !line.isEmptyRow()) {
                applicants.add(parse(line));
            }
            if (applicants.size() > MAX_APPLICANTS) {
                throw Fault.ofFile("names more than " + Text.figure(MAX_APPLICANTS) + " devices. Split it.");
            }
        }
        if (applicants.isEmpty()) {
            throw Fault.ofFile("names nobody. Write an address and its device's code on each line.");
        }
        return List.copyOf(applicants);
    }

    private static Applicant parse(Line line) throws Fault {
        String[] parts = SEPARATORS.matcher(line.text()).replaceAll(" ").strip().split(" ", 2);
        if (parts.length < 2) {
            throw Fault.at(line.number(), Text.quote(line.text()) + " is not an address followed by a device's code.");
        }
        try {
            return new Applicant(Address.parse(parts[0]), Code.parse(parts[1]));
        } catch (CloisterException e) {
            throw Fault.at(line.number(), e.getMessage());
        }
    }
}
