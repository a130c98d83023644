package org.cloister.bench.internal.files;

/**
 * How much work a part does.
 *
 * @param bytes the size of the large file, a multiple of 4 KiB
 * @param count how many small files, and how many random reads and writes
 */
record Load(long bytes, int count, int rounds) {
    static final int MIB = 1 << 20;
    /** How many times larger the measured file is than the one that warms up. */
    static final int GROWTH = 4;

    Load forWarmingUp() {
        return new Load(bytes / GROWTH, count, 1);
    }

    String describe(Measure measure) {
        String size = "size=" + bytes / MIB + "MiB";
        return switch (measure) {
            case PUT, GET, WRITE, READ, MEMORY, MEMORY_GROWTH -> size;
            case RANDOM_READ, RANDOM_WRITE -> size + " count=" + count;
            case SMALL_CREATE, SMALL_LIST, SMALL_READ, SMALL_DELETE, SMALL_FILES -> "count=" + count;
            case BARE_JVM, HELP, INFO, LS -> "";
        };
    }
}
