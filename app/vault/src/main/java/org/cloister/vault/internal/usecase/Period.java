package org.cloister.vault.internal.usecase;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/** A stretch of time, from its first moment up to but without {@code until}. */
public record Period(Instant from, Instant until) {
    private static final Pattern NUMERIC = Pattern.compile("(\\d{4})(?:[-/.](\\d{1,2})(?:[-/.](\\d{1,2})"
            + "(?:(?:T|,? )(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)? ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?)?)?");
    private static final Pattern IN_WORDS =
            Pattern.compile("(?:(\\d{1,2})\\.? )?([A-Z]{3,9})\\.?(?: (\\d{1,2}))?,? (\\d{4})(.*)");
    private static final List<ChronoUnit> UNITS = List.of(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS);

    /**
     * The whole of the year, month, day, minute or second that someone typed. A form such as 03/04/2026, which
     * countries read differently, is refused.
     *
     * @param zone that of a time which names none
     */
    public static Period parse(String typed, ZoneId zone) throws CloisterException {
        Matcher date =
                NUMERIC.matcher(numeric(typed.strip().toUpperCase(Locale.ROOT).replaceAll("\\s+", " ")));
        if (!date.matches()) {
            throw CloisterException.invalidInput("'" + typed + "' is not a date that can be read in only one way."
                    + " Write one like 2026-03, 2026-03-15, '2026-03-15 14:30' or 'March 2026'.");
        }
        int[] parts = {0, 1, 1, 0, 0, 0};
        int given = 0;
        for (; given < parts.length && date.group(given + 1) != null; given++) {
            parts[given] = Integer.parseInt(date.group(given + 1));
        }
        try {
            LocalDateTime start = LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
            ZoneId where =
                    date.group(7) == null ? zone : ZoneOffset.of(date.group(7).replace("UTC", "Z"));
            // When clocks go back an hour comes twice, and both count.
            LocalDateTime last = start.plus(1, UNITS.get(given - 1)).minusSeconds(1);
            return new Period(
                    start.atZone(where).toInstant(),
                    last.atZone(where).withLaterOffsetAtOverlap().toInstant().plusSeconds(1));
        } catch (DateTimeException e) {
            throw CloisterException.invalidInput(
                    "There is no such date or time as '" + typed + "'. The order is year, month, day.");
        }
    }

    /** Records tell times to the second, so what ended at a time counts as lasting through that second. */
    boolean meets(Instant since, @Nullable Instant ended) {
        return since.isBefore(until) && (ended == null || !ended.isBefore(from));
    }

    /** Turns "15 MARCH 2026" and "MAR 15, 2026" into "2026-3-15". */
    private static String numeric(String text) {
        Matcher words = IN_WORDS.matcher(text);
        if (!words.matches() || (words.group(1) != null && words.group(3) != null)) {
            return text;
        }
        Optional<Month> month = Arrays.stream(Month.values())
                .filter(each -> each.name().startsWith(words.group(2)))
                .findFirst();
        String day = words.group(1) != null ? words.group(1) : words.group(3);
        return month.map(found ->
                        words.group(4) + "-" + found.getValue() + (day == null ? "" : "-" + day) + words.group(5))
                .orElse(text);
    }
}
