package org.cloister.team.internal.model.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;

/** One person as mail programs write them: an address, bare, quoted, as a link, or in angle brackets after a name. */
final class Mailbox {
    private static final String MAILTO = "mailto:";
    private static final String SMTP = "smtp:";
    private static final int MAX_RESEMBLING = 400;
    private static final Pattern BETWEEN_PARTS = Pattern.compile("[,;\t|\"]");

    /** One or two words with an at sign or a domain's ending, an address in brackets, or one with "at" spelled out. */
    private static final Pattern RESEMBLING = Pattern.compile(
            "(?i)(\\S++\\s++)?\\S*(@.*|\\w\\.\\p{L}{2,}+\\W?)|.*<.*[@.].*|\\S+\\s*[ (\\[]at[ )\\]]\\s*\\S+( dot |\\.)\\p{L}++");

    private Mailbox() {}

    /** Whether any part of this may have been meant as an address, so that it must not pass for a title or a name. */
    static boolean anyResembles(String text) {
        return BETWEEN_PARTS.splitAsStream(text).anyMatch(Mailbox::resembles);
    }

    private static boolean resembles(String text) {
        return text.length() > MAX_RESEMBLING
                ? text.contains("@")
                : RESEMBLING.matcher(Text.trim(text)).matches();
    }

    static Address parse(int line, String written) throws Fault {
        String text = unquote(written);
        int bracket = text.lastIndexOf('<');
        if (bracket < 0 || !text.endsWith(">")) {
            return address(line, text);
        }
        Address address = address(line, unquote(text.substring(bracket + 1, text.length() - 1)));
        if (!isOnlyName(unquote(text.substring(0, bracket)), address)) {
            throw Fault.at(
                    line, Text.quote(text) + " holds more than a name and its address. Write one address a line.");
        }
        return address;
    }

    /** A name may repeat the address. It may not hide another, not even a mistyped one in front of a comma. */
    private static boolean isOnlyName(String name, Address address) {
        String rest = name.toLowerCase(Locale.ROOT).replace(address.text(), "");
        String beforeComma = rest.substring(0, rest.lastIndexOf(',') + 1);
        return rest.chars().noneMatch(c -> "@<>:".indexOf(c) >= 0) && !anyResembles(beforeComma);
    }

    private static Address address(int line, String text) throws Fault {
        try {
            Address address = Address.parse(withoutScheme(text));
            if (!hasStrayMarks(address.text())) {
                return address;
            }
        } catch (CloisterException | IllegalArgumentException _) {
            // Refused below, in words that show the value safely.
        }
        throw Fault.at(
                line,
                Text.quote(text) + " is not an e-mail address. Write it as name@example.org, or delete the line."
                        + (text.contains("@") && !BETWEEN_PARTS.matcher(text).find()
                                ? ""
                                : " A table needs a header that calls the members' column \"email\"."));
    }

    private static String withoutScheme(String text) {
        if (text.regionMatches(true, 0, MAILTO, 0, MAILTO.length())) {
            return URLDecoder.decode(text.substring(MAILTO.length()).replace("+", "%2B"), UTF_8);
        }
        return text.regionMatches(true, 0, SMTP, 0, SMTP.length()) ? text.substring(SMTP.length()) : text;
    }

    /** A bullet, half a pair of quotes, or a neighbouring cell would make this somebody else's address. */
    private static boolean hasStrayMarks(String address) {
        if ((!Character.isLetterOrDigit(address.codePointAt(0)) && address.charAt(0) != '_') || address.contains("|")) {
            return true;
        }
        for (int i = address.indexOf('@') + 1; i < address.length(); i++) {
            char c = address.charAt(i);
            if (!Character.isLetterOrDigit(c) && ".-_".indexOf(c) < 0 && !isAccent(c)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAccent(char c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static String unquote(String written) {
        String text = Text.trim(written);
        int last = text.length() - 1;
        boolean quoted = last > 0 && "\"'".indexOf(text.charAt(0)) >= 0 && text.charAt(last) == text.charAt(0);
        return quoted ? Text.trim(text.substring(1, last)) : text;
    }
}
