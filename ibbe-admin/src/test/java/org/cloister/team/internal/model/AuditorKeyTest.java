package org.cloister.team.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.cloister.crypto.CloisterException;
import org.junit.jupiter.api.Test;

class AuditorKeyTest {
    private static final AuditorKey KEY =
            new AuditorKey(HexFormat.of().parseHex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"));
    private static final String TEXT =
            "CAK1-000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFR-WSDG-5ENT-J17P";

    @Test
    void survivesBeingPasted() throws CloisterException {
        assertThat(KEY).hasToString(TEXT);
        for (String pasted : List.of(
                TEXT,
                " " + TEXT.toLowerCase(Locale.ROOT) + "\r\n",
                TEXT.replace("-", "\u2013\n  "),
                TEXT.replace("-", "\u00a0\u200b"),
                TEXT.replace('0', 'O').replace('1', 'l'))) {
            assertThat(AuditorKey.parse(pasted)).isEqualTo(KEY);
        }
    }

    @Test
    void noSlipGivesAnotherKey() {
        String digits = TEXT.replace("-", "");
        for (int at = 0; at < digits.length(); at++) {
            for (String slip : List.of("", "77", digits.charAt(at) == '7' ? "8" : "7")) {
                String typed = digits.substring(0, at) + slip + digits.substring(at + 1);
                assertThatThrownBy(() -> AuditorKey.parse(typed))
                        .isInstanceOf(CloisterException.class)
                        .hasMessageNotContaining(typed);
            }
        }
    }
}
