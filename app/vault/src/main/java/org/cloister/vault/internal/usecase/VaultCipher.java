package org.cloister.vault.internal.usecase;

/** The ciphers of a {@code v1} vault, by Cryptomator's names. */
public enum VaultCipher {
    SIV_GCM,
    SIV_CTRMAC
}
