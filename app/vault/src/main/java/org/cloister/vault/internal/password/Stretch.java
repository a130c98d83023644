package org.cloister.vault.internal.password;

import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.cloister.crypto.internal.enclave.NativeArgon2;

/** Turns a password into a key. The product always uses {@link #ARGON2}; most tests have no time for it. */
public interface Stretch {
    Stretch ARGON2 = (parameters, password, key) -> {
        if (!NativeArgon2.derive(parameters, password, key)) {
            Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
            argon2.init(parameters);
            argon2.generateBytes(password, key);
        }
    };

    void derive(Argon2Parameters parameters, byte[] password, byte[] key);
}
