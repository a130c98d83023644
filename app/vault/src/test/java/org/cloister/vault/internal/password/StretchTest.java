package org.cloister.vault.internal.password;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StretchTest {
    @Test
    void givesTheArgon2idTagOfRfc9106() {
        byte[] tag = new byte[32];
        Stretch.ARGON2.derive(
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

    private static byte[] repeated(int value, int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
