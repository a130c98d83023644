package org.cloister.vault.internal.password;

import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.cloister.crypto.internal.enclave.NativeArgon2;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.Scrypt;

/** Turns a password into a key. The product always uses {@link #REAL}; most tests have no time for it. */
public interface Stretch {
    Stretch REAL = (parameters, password, key) -> {
        if (!NativeArgon2.derive(parameters, password, key)) {
            Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
            argon2.init(parameters);
            argon2.generateBytes(password, key);
        }
    };

    void derive(Argon2Parameters parameters, byte[] password, byte[] key);

    /** The key that wraps a {@code v1} vault's master key. The caller wipes it. */
    default byte[] scrypt(CharSequence password, byte[] salt, int cost, int blockSize) {
        return Scrypt.scrypt(password, salt, cost, blockSize, Masterkey.SUBKEY_LEN_BYTES);
    }
}
