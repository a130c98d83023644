package org.cloister.crypto;

import java.util.Locale;

/** Where keys are held and used. */
public enum EngineKind {
    /** An SGX enclave on an SGX processor. */
    HARDWARE,
    /** The SGX SDK's simulation of that enclave. It hides nothing. */
    SIMULATION,
    /** The enclave's core as a plain library. It hides nothing. */
    SOFTWARE,
    /** Pure Java, for members only. It hides nothing. */
    JVM;

    /** The name that users type and read. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
