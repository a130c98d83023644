package org.cloister.cli.internal.shell;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.OptionalInt;
import org.cloister.cli.internal.shell.Terminal.Channel;

/** The calls into Windows that its console needs. Java's own go through a code page, which loses most characters. */
@SuppressWarnings("restricted")
final class Kernel32 {
    private static final int STD_INPUT_HANDLE = -10;
    private static final FunctionDescriptor TRANSFER =
            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, ADDRESS, ADDRESS);

    private final SymbolLookup library = SymbolLookup.libraryLookup("kernel32", Arena.global());
    private final MethodHandle getStdHandle = bind("GetStdHandle", FunctionDescriptor.of(ADDRESS, JAVA_INT));
    private final MethodHandle getMode = bind("GetConsoleMode", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
    private final MethodHandle setMode = bind("SetConsoleMode", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    private final MethodHandle read = bind("ReadConsoleW", TRANSFER);
    private final MethodHandle write = bind("WriteConsoleW", TRANSFER);

    /** Empty unless the channel is at a console. */
    OptionalInt mode(Channel channel) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mode = arena.allocate(JAVA_INT);
            return succeeds(getMode, handleOf(channel), mode)
                    ? OptionalInt.of(mode.get(JAVA_INT, 0))
                    : OptionalInt.empty();
        }
    }

    /** Returns whether it worked. */
    boolean setMode(Channel channel, int mode) {
        return succeeds(setMode, handleOf(channel), mode);
    }

    /** What has been typed, up to a line with its end. Empty after Ctrl-C or a failure. The caller wipes it. */
    char[] read(int mostChars) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment chars = arena.allocate(JAVA_CHAR, mostChars);
            MemorySegment count = arena.allocate(JAVA_INT);
            char[] typed = succeeds(read, handleOf(Channel.IN), chars, mostChars, count, NULL)
                    ? chars.asSlice(0, count.get(JAVA_INT, 0) * JAVA_CHAR.byteSize())
                            .toArray(JAVA_CHAR)
                    : new char[0];
            chars.fill((byte) 0);
            return typed;
        }
    }

    void write(Channel channel, String text) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(JAVA_INT);
            MemorySegment rest = arena.allocateFrom(JAVA_CHAR, text.toCharArray());
            for (int left = text.length(); left > 0; left -= count.get(JAVA_INT, 0)) {
                if (!succeeds(write, handleOf(channel), rest, left, count, NULL) || count.get(JAVA_INT, 0) == 0) {
                    throw new IOException("The console cannot be written to.");
                }
                rest = rest.asSlice(count.get(JAVA_INT, 0) * JAVA_CHAR.byteSize());
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // Channel promises that order.
    private Object handleOf(Channel channel) {
        return call(getStdHandle, STD_INPUT_HANDLE - channel.ordinal());
    }

    private MethodHandle bind(String name, FunctionDescriptor signature) {
        return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), signature);
    }

    private static boolean succeeds(MethodHandle function, Object... arguments) {
        return (int) call(function, arguments) != 0;
    }

    private static Object call(MethodHandle function, Object... arguments) {
        try {
            return function.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException("a call into Windows does not fit its signature", e);
        }
    }
}
