package org.cloister.bench.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.crypto.EngineKind;
import org.jspecify.annotations.Nullable;

/**
 * What every benchmark is told.
 *
 * @param dir where the scratch folder is made, and so which storage is measured
 * @param engine null if the user named none
 * @param seed decides the workload, and no key
 * @param full whether to measure the whole grid, with nothing estimated
 * @param cloister the words that start the command line as a process: Java, its options, and last the main class
 * @param progress hears of each step in a short line
 */
public record Settings(
        Path dir,
        @Nullable EngineKind engine,
        long seed,
        boolean full,
        List<String> cloister,
        Consumer<String> progress) {}
