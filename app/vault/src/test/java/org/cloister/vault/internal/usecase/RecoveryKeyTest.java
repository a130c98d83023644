package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The texts are those of the keys 00 01 02 …, worked out from docs/formats/ with Python's hashlib and base64. */
class RecoveryKeyTest {
    private static final String SGX =
            "CRK1-000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFN-7ZR2-SPBP-Z2N9";
    private static final String V1 =
            "CRK1-000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFJ-0892-4CJ2-A9H7-50MJ-MASC-5MQ2-YC1H-68SK-8D9P-6WW3-JEHV-7GYK-WFSR-YMT4-2H61";

    @Test
    void theTextIsAsSpecified() throws IOException {
        assertThat(new RecoveryKey(counting(32)).exposeText()).isEqualTo(SGX);
        assertThat(new RecoveryKey(counting(64)).exposeText()).isEqualTo(V1);
        assertThat(RecoveryKey.parse(SGX).secret().expose()).isEqualTo(counting(32));
        assertThat(RecoveryKey.parse(V1).secret().expose()).isEqualTo(counting(64));
    }

    @ParameterizedTest
    @ValueSource(strings = {SGX, V1})
    void itIsFoundHoweverItWasWrittenDown(String key) throws IOException {
        for (String written : List.of(
                key.toLowerCase(Locale.ROOT),
                key.replace("-", ""),
                key.replace("-", " \r\n\t"),
                key.replace("-", "\u2013\u00a0\u200b"),
                key.replace('0', 'O').replace('1', 'l').replace('V', 'u'),
                key.replace('1', '\u0130'),
                key.replace('C', '\u0441').replace('K', '\u039a').replace('0', '\uff10'),
                "\ufeffRecovery key (CRK1 format):\n> \"" + key + "\"\nPrinted in 2026.",
                key + "\n" + key)) {
            assertThat(RecoveryKey.parse(written).exposeText()).as(written).isEqualTo(key);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {SGX, V1})
    void aWrongCharacterIsPlacedInItsGroup(String key) {
        for (int at = 3; at < key.length(); at += 5) {
            String typo = key.substring(0, at) + (key.charAt(at) == '7' ? '8' : '7') + key.substring(at + 1);
            assertRefused(Reason.INVALID_INPUT, () -> RecoveryKey.parse(typo))
                    .contains("in group " + (at / 5 + 1) + ",");
        }
    }

    @Test
    void otherFaultsAreNamedWithoutRepeatingTheKey() {
        String swapped = SGX.substring(0, 5) + SGX.substring(10, 15) + SGX.substring(5, 10) + SGX.substring(15);
        for (String text :
                List.of(swapped, SGX.substring(0, SGX.length() - 1), V1.substring(0, SGX.length()), "CRK1")) {
            assertRefused(Reason.INVALID_INPUT, () -> RecoveryKey.parse(text)).contains("mistyped or incomplete");
        }
        for (String text : List.of("", "CRK", "a password", SGX.substring(5))) {
            assertRefused(Reason.INVALID_INPUT, () -> RecoveryKey.parse(text)).contains("not a Cloister recovery key");
        }
        assertRefused(Reason.INVALID_INPUT, () -> RecoveryKey.parse("some words\n".repeat(22)))
                .contains("Reset the password in Cryptomator");
        assertRefused(Reason.INVALID_INPUT, () -> RecoveryKey.parse(SGX + "\n" + V1))
                .contains("several");
        assertRefused(Reason.UNSUPPORTED, () -> RecoveryKey.parse("CRK2" + swapped.substring(4)))
                .contains("newer Cloister");
        for (String text : List.of(swapped, SGX.substring(5), SGX + V1, "CRK2" + SGX.substring(4))) {
            assertThatThrownBy(() -> RecoveryKey.parse(text))
                    .isInstanceOf(CloisterException.class)
                    .hasNoCause()
                    .hasMessageNotContainingAny(
                            Stream.of(SGX.split("-")).skip(1).toArray(String[]::new));
        }
    }

    private static byte[] counting(int length) {
        byte[] key = new byte[length];
        for (int i = 0; i < length; i++) {
            key[i] = (byte) i;
        }
        return key;
    }
}
