package org.cloister.team.internal.model.lists;

import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.Code;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines that each hold an address and a device's code, in either order and among anything else: a spreadsheet's
 * rows, or the commands that {@code team join} prints. Going by their shape is safe here, unlike in a list of members,
 * since a code fits no address but its own.
 */
public final class ApplicantReader {
    /** One approval must fit a record, even if every address is of the greatest length. */
    private static final int MAX_APPLICANTS = 5000;

    private static final int MAX_TITLES = 100;
    private static final int MAX_LINE = 10_000;

    /** An address holds none of these. */
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z},;|\"<>]+");

    /** Five groups, all apart by dashes, by spaces or by nothing, so that a word beside them is not taken for one. */
    private static final Pattern CODE = Pattern.compile(
            "(?i)(?<![\\w\\p{Pd}])[0-9A-TV-Z]{5}( ?\\p{Pd} ?| |)[0-9A-TV-Z]{5}(\\1[0-9A-TV-Z]{5}){3}(?![\\w\\p{Pd}])");

    private static final Pattern HEADER = Pattern.compile("(?i)code");

    private ApplicantReader() {}

    /**
     * Reads one address and one code a line, and leaves the stream open. One bad line refuses the whole list.
     *
     * @return distinct, in the stream's order, never empty
     */
    public static List<Applicant> read(InputStream in, String nameForMessages) throws IOException {
        try {
            return read(new Lines(in));
        } catch (Fault fault) {
            throw CloisterException.invalidInput(fault.messageAbout(nameForMessages));
        }
    }

    private static List<Applicant> read(Lines lines) throws IOException {
        Set<Applicant> applicants = new LinkedHashSet<>();
        int count = 0;
        for (Line line = firstBelowHeader(lines); line != null; line = nextWithContent(lines)) {
            applicants.add(parse(line));
            if (++count > MAX_APPLICANTS) {
                throw Fault.ofFile("names more than " + Text.figure(MAX_APPLICANTS) + " devices. Split it.");
            }
        }
        if (applicants.isEmpty()) {
            throw Fault.ofFile("names nobody. Write an address and its device's code on each line.");
        }
        return List.copyOf(applicants);
    }

    /** Only a header proves that the lines above it were titles. */
    private static @Nullable Line firstBelowHeader(Lines lines) throws IOException {
        Line unexplained = null;
        Line line = nextWithContent(lines);
        for (int titles = 0; line != null && titles < MAX_TITLES; titles++, line = nextWithContent(lines)) {
            if (line.text().contains("@") || !codesIn(line.text()).isEmpty()) {
                break;
            } else if (HEADER.matcher(line.text()).find()) {
                unexplained = null;
            } else if (unexplained == null) {
                unexplained = line;
            }
        }
        return unexplained != null ? unexplained : line;
    }

    private static @Nullable Line nextWithContent(Lines lines) throws IOException {
        Line line = lines.next();
        while (line != null && (line.isComment() || line.isEmptyRow())) {
            line = lines.next();
        }
        if (line != null && line.text().length() > MAX_LINE) {
            throw fault(line, "more than " + Text.figure(MAX_LINE) + " characters. Give each device a line.");
        }
        return line;
    }

    private static Applicant parse(Line line) throws IOException {
        Set<Address> addresses = new HashSet<>();
        String rest = line.text();
        for (String word : SEPARATORS
                .splitAsStream(rest)
                .filter(word -> word.contains("@"))
                .toList()) {
            addresses.add(Mailbox.parse(line.number(), word));
            if (addresses.size() > 1) {
                throw fault(line, "several addresses. Keep the one that they joined with.");
            }
            rest = rest.replace(word, ",");
        }
        List<String> codes = codesIn(rest);
        if (addresses.isEmpty()) {
            throw fault(line, "no address. Write an address and its device's code on each line.");
        } else if (codes.size() != 1) {
            throw fault(
                    line,
                    (codes.isEmpty() ? "no code" : "several codes")
                            + ". Give each device a line, with its code of five groups of five letters and digits.");
        }
        return new Applicant(addresses.iterator().next(), Code.parse(codes.getFirst()));
    }

    private static List<String> codesIn(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\p{Cf}", "");
        return CODE.matcher(plain).results().map(MatchResult::group).toList();
    }

    private static Fault fault(Line line, String what) {
        return Fault.at(line.number(), Text.quote(line.text()) + " holds " + what);
    }
}
