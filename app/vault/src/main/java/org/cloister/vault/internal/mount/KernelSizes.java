package org.cloister.vault.internal.mount;

import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * The sizes that the kernel has cached. It reads a file only as far as that, so one that a script or a sync client has
 * just replaced would be cut short (R13). Such a file's {@code open} is answered with ESTALE, upon which the kernel looks
 * it up afresh and tries once more, unseen by the program.
 */
final class KernelSizes {
    /** Forgetting one costs only a second try. */
    private static final int KEPT = 20_000;

    private record Attempt(int thread, String path) {}

    private final IntSupplier caller;
    private final Map<String, Long> sizes = bounded();
    private final Map<Attempt, Long> sentBack = bounded();

    KernelSizes(IntSupplier caller) {
        this.caller = caller;
    }

    void told(String path, long size) {
        sizes.put(path, size);
    }

    /** For a name that now stands for other files. */
    void forget(String path) {
        sizes.remove(path);
    }

    /** What a first try has just verified, or 0. Storage must not get a smaller size into the second. */
    long foundByCaller(String path) {
        return sentBack.isEmpty() ? 0 : sentBack.getOrDefault(new Attempt(caller.getAsInt(), path), 0L);
    }

    /** A second try always passes: the program would see its failure, and a file can grow without pause. */
    boolean mustLookAgain(String path, long size) {
        if (!sentBack.isEmpty() && sentBack.remove(new Attempt(caller.getAsInt(), path)) != null) {
            return false;
        }
        Long known = sizes.get(path);
        if (known != null && known == size) {
            return false;
        }
        sentBack.put(new Attempt(caller.getAsInt(), path), size);
        return true;
    }

    private static <K, V> Map<K, V> bounded() {
        return CacheBuilder.newBuilder().maximumSize(KEPT).<K, V>build().asMap();
    }
}
