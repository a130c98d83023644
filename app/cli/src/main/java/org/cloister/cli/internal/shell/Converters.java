package org.cloister.cli.internal.shell;

import static java.util.stream.Collectors.joining;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Code;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How arguments become values. A bad one is refused before any password is asked for. */
public final class Converters {
    public static final String AUTO = "auto";

    private interface Parser<T> {
        T parse(String typed) throws CloisterException;
    }

    private Converters() {}

    public static void register(CommandLine parser) {
        parser.registerConverter(Address.class, refusing(Address::parse))
                .registerConverter(AuditorKey.class, refusing(AuditorKey::parse))
                .registerConverter(Code.class, refusing(Code::parse))
                .registerConverter(Duration.class, refusing(Converters::duration))
                .registerConverter(Integer.class, refusing(Converters::number))
                .registerConverter(Path.class, refusing(Converters::path));
    }

    /** The value of that name in any letter case, or null for {@code auto}. */
    public static <E extends Enum<E>> @Nullable E choiceOrAuto(String option, String typed, Class<E> type)
            throws CloisterException {
        return AUTO.equalsIgnoreCase(typed) ? null : choice(option, typed, type, AUTO + ", ");
    }

    /** The value of that name in any letter case. */
    public static <E extends Enum<E>> E choice(String option, String typed, Class<E> type) throws CloisterException {
        return choice(option, typed, type, "");
    }

    private static <E extends Enum<E>> E choice(String option, String typed, Class<E> type, String others)
            throws CloisterException {
        for (E value : type.getEnumConstants()) {
            if (value.name().equalsIgnoreCase(typed)) {
                return value;
            }
        }
        throw CloisterException.invalidInput(option + " cannot be '" + typed + "'. Choose from " + others
                + Arrays.stream(type.getEnumConstants()).map(Object::toString).collect(joining(", ")) + ".");
    }

    /** For a list of arguments, in which the parser would report a bad address as an argument too many. */
    public static List<Address> addresses(List<String> typed) throws CloisterException {
        List<Address> addresses = new ArrayList<>();
        for (String each : typed) {
            addresses.add(Address.parse(each));
        }
        return addresses;
    }

    /** An empty path is most often a script's unset variable, and Java would take it for the current folder. */
    private static Path path(String typed) throws CloisterException {
        if (typed.isEmpty()) {
            throw CloisterException.invalidInput("A path cannot be empty. Write . for the current folder.");
        }
        return Path.of(typed);
    }

    private static Integer number(String typed) throws CloisterException {
        try {
            return Integer.valueOf(typed);
        } catch (NumberFormatException e) {
            throw CloisterException.invalidInput("'" + typed + "' is not a number that fits. Write one like 1000.");
        }
    }

    static Duration duration(String typed) throws CloisterException {
        if (typed.matches("(?=.*[1-9])(\\d{1,9}h)?(\\d{1,9}m)?(\\d{1,9}s)?")) {
            return Duration.parse("PT" + typed);
        }
        throw CloisterException.invalidInput("'" + typed + "' is not a duration. Write one like 90s, 15m or 1h30m.");
    }

    private static <T> ITypeConverter<T> refusing(Parser<T> parser) {
        return typed -> {
            try {
                return parser.parse(typed);
            } catch (CloisterException | InvalidPathException e) {
                throw new TypeConversionException(Failure.of(e).message());
            }
        };
    }
}
