package org.cloister.team.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.team.internal.model.machine.Pcrs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedInputTest {
    @Test
    void aPcrMayHaveSpacesAndALineEndAroundIt() throws CloisterException {
        assertThat(Pcrs.parse(List.of(" 7 = 0X" + "AB".repeat(32) + " \r")).each())
                .isEqualTo(Map.of(7, "ab".repeat(32)));
    }

    @Test
    void addressIsTrimmedLowerCasedAndComposed() throws IOException {
        assertThat(Address.parse(" CHLOE\u0301+Lab@Example.ORG\t").text()).isEqualTo("chlo\u00e9+lab@example.org");
        assertThat(Address.parse("o'neil@localhost").text()).isEqualTo("o'neil@localhost");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ada",
                "@example.org",
                "ada@",
                "ada@@example.org",
                "a da@example.org",
                "ada@example.org,",
                "ada@example..org",
                "ada@.org",
                "ada@example.",
                "a\u200bda@example.org",
                "a\u001bda@example.org"
            })
    void whatIsNoAddressIsRefused(String typed) {
        assertRefused(INVALID_INPUT, () -> Address.parse(typed)).contains("name@example.org");
    }

    @Test
    void addressHasAtMost254Bytes() throws IOException {
        assertThat(Address.parse("a".repeat(250) + "@b.c").text()).hasSize(254);
        assertRefused(INVALID_INPUT, () -> Address.parse("a".repeat(251) + "@b.c"));
    }

    @Test
    void codeIsTheStartOfItsHashInBase32() {
        // The SHA-256 of "cloister/1/example" and a zero byte, encoded by another program.
        assertThat(Code.of(Context.of("example"))).hasToString("SA60S-XTR05-2AM27-K3REH-WJQ0E");
    }

    @Test
    void codeForgivesHowItIsTyped() throws IOException {
        Code code = Code.parse("01234-56789-ABCDE-FGHJK-MNPQ1");

        assertThat(Code.parse(code.toString().toLowerCase(Locale.ROOT))).isEqualTo(code);
        assertThat(Code.parse(" OI234 56789\u2013ABCDE\u00a0FGHJK MNPQl\n")).isEqualTo(code);
        assertRefused(INVALID_INPUT, () -> Code.parse("01234-56789-ABCDE-FGHJK-MNPQ"));
        assertRefused(INVALID_INPUT, () -> Code.parse("01234-56789-ABCDE-FGHJK-MNPQU"));
    }
}
