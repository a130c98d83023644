package org.cloister.crypto.fuzz;

import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.internal.record.Id;

/** What Jazzer calls, by these names. An input's first byte chooses the parser, which gets the rest. */
public final class JazzerEntry {
    private static List<Parser> parsers = List.of();

    private JazzerEntry() {}

    /** Takes a target's class, and writes its seeds to the folder {@code corpus}, which Jazzer reads afterwards. */
    public static void fuzzerInitialize(String[] arguments) throws Exception {
        Constructor<? extends FuzzTarget> target =
                Class.forName(arguments[0]).asSubclass(FuzzTarget.class).getDeclaredConstructor();
        target.setAccessible(true);
        parsers = target.newInstance().parsers(Files.createTempDirectory("target"));
        for (int index = 0; index < parsers.size(); index++) {
            for (byte[] seed : parsers.get(index).seeds()) {
                byte[] input = ByteBuffer.allocate(1 + seed.length)
                        .put((byte) index)
                        .put(seed)
                        .array();
                Files.write(Path.of("corpus", Id.hash(input).toString()), input);
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (input.length > 0 && Byte.toUnsignedInt(input[0]) < parsers.size()) {
            parsers.get(Byte.toUnsignedInt(input[0])).survive(Arrays.copyOfRange(input, 1, input.length));
        }
    }
}
