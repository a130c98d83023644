package org.cloister.crypto;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;

/**
 * The engines that tests run on. Use it as {@code @MethodSource(TestEngines.ALL)} on a test that takes an {@link
 * EngineKind}, and call {@link #open} there, so that an engine that was not built is reported as skipped.
 */
public final class TestEngines {
    public static final String ALL = "org.cloister.crypto.TestEngines#all";
    public static final String NATIVE = "org.cloister.crypto.TestEngines#nativeKinds";

    /** For a test that needs one native engine. With {@code SGX_SDK} set, all of those run in the simulated enclave. */
    public static final EngineKind USUAL = hasSdk() ? EngineKind.SIMULATION : EngineKind.SOFTWARE;

    private TestEngines() {}

    /** Every engine that needs no SGX processor. */
    public static List<EngineKind> all() {
        return List.of(EngineKind.SIMULATION, EngineKind.SOFTWARE, EngineKind.JVM);
    }

    /** Those of them that have an authority. */
    public static List<EngineKind> nativeKinds() {
        return List.of(EngineKind.SIMULATION, EngineKind.SOFTWARE);
    }

    /** Skips the test if this engine needs the SGX SDK and {@code SGX_SDK} is unset. */
    public static void assumeBuilt(EngineKind kind) {
        boolean needsSdk = kind == EngineKind.SIMULATION || kind == EngineKind.HARDWARE;
        assumeTrue(!needsSdk || hasSdk(), "SGX_SDK is not set, so the " + kind + " engine is not built");
    }

    /** Skips as {@link #assumeBuilt} does. An engine that should be there and does not open fails the test. */
    public static Engine open(EngineKind kind) {
        assumeBuilt(kind);
        try {
            return Engines.open(kind);
        } catch (CloisterException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    public static Engine openUsual() {
        return open(USUAL);
    }

    public static boolean hasSdk() {
        return !System.getenv().getOrDefault("SGX_SDK", "").isEmpty();
    }
}
