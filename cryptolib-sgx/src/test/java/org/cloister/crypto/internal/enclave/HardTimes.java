package org.cloister.crypto.internal.enclave;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.crypto.Key;

/** Uses an engine in the ways that make a JVM raise signals or tear things down. Arguments: the engine, a folder. */
final class HardTimes {
    private static volatile int sink;

    private HardTimes() {}

    public static void main(String[] arguments) throws Exception {
        Engine engine = Engines.open(EngineKind.valueOf(arguments[0]));
        Key key = engine.generate();
        for (int i = 0; i < 2; i++) {
            Thread.ofPlatform().daemon().start(() -> {
                while (true) {
                    ThreadsTest.roundTrip(engine, key);
                }
            });
        }

        // A copy of the bridge is a new library with thread-local storage.
        Path late = Files.copy(NativeFiles.bridge().orElseThrow(), Path.of(arguments[1], "late.so"));
        SymbolLookup.libraryLookup(late, Arena.global());

        Thread other = Thread.ofPlatform().stackSize(512 * 1024).start(() -> {
            dereferenceNull();
            overflow(() -> {});
            overflow(() -> engine.generate().close());
            ThreadsTest.roundTrip(engine, key);
        });
        dereferenceNull();
        System.gc();
        other.join();
        ThreadsTest.roundTrip(engine, key);

        // The engine is still open, and in use.
        System.out.print("survived");
        System.exit(0);
    }

    private static void dereferenceNull() {
        int[][] arrays = {new int[1], null};
        try {
            for (int i = 0; ; i++) {
                sink += arrays[i / 100_000].length;
            }
        } catch (NullPointerException expected) {
            // The JVM found it by SIGSEGV.
        }
    }

    private static void overflow(Runnable atEachDepth) {
        try {
            descend(atEachDepth);
        } catch (StackOverflowError expected) {
            // Likewise, or the bridge saw it coming.
        }
    }

    @SuppressWarnings("InfiniteRecursion")
    private static void descend(Runnable atEachDepth) {
        atEachDepth.run();
        descend(atEachDepth);
    }
}
