package org.cloister.bench.internal.files;

import java.util.Locale;
import java.util.Optional;
import org.cloister.bench.internal.Processes;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Engines;
import org.cloister.vault.internal.usecase.VaultMode;
import org.jspecify.annotations.Nullable;

/** What stores the files: a peer, a {@code v1} vault, or an {@code sgx} vault on one engine. */
enum Subject {
    PLAIN(null),
    CRYPTOFS(null),
    GOCRYPTFS(null),
    RCLONE(null),
    V1(null),
    SOFTWARE(EngineKind.SOFTWARE),
    SIMULATION(EngineKind.SIMULATION),
    HARDWARE(EngineKind.HARDWARE),
    JVM(EngineKind.JVM);

    private final @Nullable EngineKind engine;

    Subject(@Nullable EngineKind engine) {
        this.engine = engine;
    }

    /** Null unless it is an {@code sgx} vault. */
    @Nullable
    EngineKind engine() {
        return engine;
    }

    /** The mode of its vault, if it has one. Stock CryptoFS gets a {@code v1} vault, and so the same password cost. */
    VaultMode mode() {
        return engine == null ? VaultMode.V1 : VaultMode.SGX;
    }

    String label() {
        return engine == null ? toString() : "sgx/" + this;
    }

    /** Why it cannot be measured here. */
    Optional<String> problem() {
        if (engine != null) {
            try {
                Engines.open(engine).close();
            } catch (CloisterException unavailable) {
                return Optional.of("engine unavailable");
            }
        } else if ((this == GOCRYPTFS || this == RCLONE)
                && Processes.find(toString()).isEmpty()) {
            return Optional.of("not installed");
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
