package org.cloister.vault.internal.acl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.junit.jupiter.api.Test;

class RuleTest {
    private static final Id KEY = Id.hash(new byte[0]);

    /** Any other could not be written back: a bad byte would grow to three. */
    @Test
    void anAddressIsShortAndIsUtf8() throws CloisterException {
        byte[] longest = ("a@" + "b".repeat(252)).getBytes(UTF_8);
        assertThat(Rule.read(KEY, granting(longest)).bytes(KEY)).isEqualTo(granting(longest));
        for (byte[] address : List.of(Arrays.copyOf(longest, 255), new byte[] {'a', '@', (byte) 0xff})) {
            assertThatThrownBy(() -> Rule.read(KEY, granting(address))).isInstanceOf(CloisterException.class);
        }
    }

    private static byte[] granting(byte[] address) {
        return new Draft(Kind.PERMISSIONS)
                .id(1, KEY)
                .bytes(5, Bytes.concat(new byte[] {1}, address))
                .unsigned();
    }
}
