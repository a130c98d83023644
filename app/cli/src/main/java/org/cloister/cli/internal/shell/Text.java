package org.cloister.cli.internal.shell;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.OperatingSystem;

/** Words and figures for people. */
public final class Text {
    public static final String AFTER_REMOVAL =
            "Once this change has synced to a writer, they cannot read what that writer saves."
                    + " With keys that they kept, they can still read what was written before, and the names of files, new ones too, until a vault's owner runs `cloister rekey`.";

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");
    private static final Pattern PLAIN_ON_WINDOWS = Pattern.compile("(?!@)[\\p{L}\\p{N}_@+=:./\\\\~-]+");
    private static final Pattern UNQUOTABLE_ON_WINDOWS = Pattern.compile("[\"\u201C-\u201E%$`!^&|]");
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Text() {}

    /** Spells out each character that could move a terminal's cursor, start a line or reorder one. */
    static String printable(String text) {
        return escape(text, Text::spell);
    }

    static String spell(int character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u%04x".formatted(character);
        };
    }

    static String escape(String text, IntFunction<String> spelling) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            if (isUnsafe(character)) {
                safe.append(spelling.apply(character));
            } else {
                safe.appendCodePoint(character);
            }
        });
        return safe.toString();
    }

    /** A command line for the user to paste into their system's shell. */
    public static String command(Object... words) {
        return Arrays.stream(words)
                .map(Object::toString)
                .map(OperatingSystem.current() == OperatingSystem.WINDOWS ? Text::windowsWord : Text::posixWord)
                .collect(joining(" ", "cloister ", ""));
    }

    private static String posixWord(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** No quoting of some characters is safe in both cmd and PowerShell. Those are left for the user to fill in. */
    static String windowsWord(String word) {
        return PLAIN_ON_WINDOWS.matcher(word).matches()
                ? word
                : '"' + UNQUOTABLE_ON_WINDOWS.matcher(word).replaceAll("?") + '"';
    }

    public static String count(long number, String noun) {
        return count(number, noun, noun + "s");
    }

    public static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    /** Names a few people, and counts many. */
    public static String people(List<Address> people) {
        return people.size() > 3
                ? count(people.size(), "person", "people")
                : people.stream().map(Address::text).collect(joining(", "));
    }

    public static String size(long bytes) {
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return power == 0
                ? count(bytes, "byte")
                : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, power), UNITS.get(power - 1));
    }

    public static String time(Instant time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(time.atZone(ZoneId.systemDefault()));
    }

    /** Joiners are left alone: emoji and several scripts need them. */
    private static boolean isUnsafe(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE ->
                true;
            default ->
                character == 0x061C
                        || character == 0x200E
                        || character == 0x200F
                        || (character >= 0x202A && character <= 0x202E)
                        || (character >= 0x2066 && character <= 0x2069);
        };
    }
}
