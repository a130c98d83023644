package org.cloister.crypto;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.internal.enclave.NativeEngine;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.crypto.internal.jvm.JvmEngine;

/**
 * Opens engines. The native ones load from the folder that the system property {@code cloister.native} names. Each
 * engine that is opened has keys of its own, and its caller closes it.
 */
public final class Engines {
    /** Simulation is absent: it hides no more than software, and is slower. */
    private static final List<EngineKind> PREFERRED = List.of(EngineKind.HARDWARE, EngineKind.SOFTWARE);

    private Engines() {}

    /** Whether an engine opens here, and if not, a sentence that says why. */
    public record Availability(EngineKind kind, Optional<String> problem) {
        public boolean isAvailable() {
            return problem.isEmpty();
        }
    }

    /** Opens one engine, or throws a {@link CloisterException} that says why it is unavailable. */
    public static Engine open(EngineKind kind) throws CloisterException {
        return kind == EngineKind.JVM ? new JvmEngine() : NativeEngine.open(kind, NativeFiles.signedEnclave(kind));
    }

    /** The first of {@code hardware}, {@code software} and {@code jvm} that opens. */
    public static Engine best() {
        for (EngineKind kind : PREFERRED) {
            try {
                return open(kind);
            } catch (CloisterException unavailable) {
                // probe() reports why.
            }
        }
        return new JvmEngine();
    }

    /** Tries every engine. */
    public static List<Availability> probe() {
        return Arrays.stream(EngineKind.values()).map(Engines::probe).toList();
    }

    private static Availability probe(EngineKind kind) {
        try {
            open(kind).close();
            return new Availability(kind, Optional.empty());
        } catch (CloisterException unavailable) {
            return new Availability(kind, Optional.of(unavailable.getMessage()));
        }
    }
}
