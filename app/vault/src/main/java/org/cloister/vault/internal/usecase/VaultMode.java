package org.cloister.vault.internal.usecase;

import java.util.Locale;

/** A vault's format. Both open on every engine. */
public enum VaultMode {
    /** Cryptomator's format 8, with one password. */
    V1,
    /** Contents sealed in the engine, under a keyring that can be shared with groups. */
    SGX;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
