package org.cloister.crypto.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.cloister.crypto.Key;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private final KeyTable table = new KeyTable();
    private final byte[] secret = {1, 2, 3};

    @Test
    void closingAKeyWipesItButNotACopyInUse() {
        Key key = table.adopt(secret);
        Secret inUse = table.copyOf(key);

        key.close();

        assertThat(secret).containsOnly(0);
        assertThat(inUse.bytes()).containsExactly(1, 2, 3);
    }

    @Test
    void closingTheTableWipesItsKeys() {
        table.adopt(secret);

        table.close();

        assertThat(secret).containsOnly(0);
    }

    @Test
    void wipesAKeyThatArrivesTooLate() {
        table.close();

        assertThatIllegalStateException().isThrownBy(() -> table.adopt(secret));
        assertThat(secret).containsOnly(0);
    }
}
