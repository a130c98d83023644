package org.cloister.vault.internal.password;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.cloister.crypto.internal.enclave.NativeArgon2;
import org.junit.jupiter.api.Test;

class StretchTest {
    @Test
    void givesTheArgon2idTagOfRfc9106() {
        byte[] tag = new byte[32];
        Stretch.REAL.derive(
                PasswordBox.argon2id(32, 3, 4)
                        .withSalt(repeated(2, 16))
                        .withSecret(repeated(3, 8))
                        .withAdditional(repeated(4, 12))
                        .build(),
                repeated(1, 32),
                tag);
        assertThat(tag)
                .asHexString()
                .isEqualToIgnoringCase("0d640df58d78766c08c037a34a8b53c9d01ef0452d75b65eb52520e96b01e659");
    }

    @Test
    void theNativeLibraryAndJavaAgree() {
        assumeTrue(Files.isDirectory(Path.of(System.getProperty("cloister.native"))), "Skipped: no native build");
        for (int kibibytes : new int[] {8, 33, 1024}) {
            Argon2Parameters parameters = PasswordBox.argon2id(kibibytes, 3, 1)
                    .withSalt(repeated(2, 16))
                    .build();
            byte[] password = {'a', 0, (byte) 0xc3, (byte) 0xa9};
            byte[] inJava = new byte[32];
            Argon2BytesGenerator java = new Argon2BytesGenerator();
            java.init(parameters);
            java.generateBytes(password, inJava);
            byte[] natively = new byte[32];
            assertThat(NativeArgon2.derive(parameters, password, natively)).isTrue();
            assertThat(natively).isEqualTo(inJava);
        }
    }

    private static byte[] repeated(int value, int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
