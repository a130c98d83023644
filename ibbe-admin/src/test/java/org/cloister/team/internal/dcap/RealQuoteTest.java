package org.cloister.team.internal.dcap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.cloister.crypto.CloisterException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A quote from a real processor and Intel's collateral for it, from the outside test data, and altered copies. */
class RealQuoteTest {
    private static final Instant THEN = Instant.parse("2025-07-01T00:00:00Z");

    private byte[] quote;
    private String collateral;

    @BeforeEach
    void needsTheData() throws IOException {
        Path folder = Path.of(System.getProperty("cloister.data", ""), "dcap");
        assumeTrue(Files.isDirectory(folder), () -> "Skipped: no quote in " + folder);
        quote = Files.readAllBytes(folder.resolve("sgx_quote"));
        collateral = Files.readString(folder.resolve("sgx_quote_collateral.json"));
    }

    @Test
    void verifiesWithItsKnownStatus() throws CloisterException {
        VerifiedQuote verified = verify(quote, collateral, THEN);
        assertThat(verified.status()).hasToString("ConfigurationAndSWHardeningNeeded");
        assertThat(verified.advisories()).containsExactly("INTEL-SA-00289", "INTEL-SA-00615");
        assertThat(verified.debug()).isFalse();
        assertThat(HexFormat.of().formatHex(verified.measurement()))
                .isEqualTo("33d8736db756ed4997e04ba358d27833188f1932ff7b1d156904d3f560452fbb");
        assertThat(new String(verified.reportData(), UTF_8)).startsWith("Hello, world!");
    }

    @Test
    void readsCollateralHoweverItWasSaved() throws CloisterException {
        for (var charset : List.of(UTF_8, UTF_16LE)) {
            Collateral saved = Collateral.parse(("\uFEFF" + collateral + "\r\n").getBytes(charset));
            assertThat(QuoteVerifier.intel().verify(quote, saved, THEN).debug()).isFalse();
        }
    }

    @Test
    void refusesItOnceTheCollateralHasExpired() {
        assertRefused(INVALID_INPUT, () -> verify(quote, collateral, Instant.parse("2025-08-01T00:00:00Z")))
                .contains("Get current collateral");
    }

    @Test
    void refusesAlteredBytes() {
        String text = new String(quote, ISO_8859_1);
        int chain = text.indexOf("-----BEGIN");
        Random random = new Random(1);
        for (int at = 0; at < quote.length; at += 1 + random.nextInt(at < chain ? 12 : 120)) {
            // The letters next to a line's end may be padding, which PEM leaves free.
            if (at < chain
                    || text.substring(at - 5, Math.min(at + 5, quote.length)).matches("[A-Za-z0-9+/]{10}")) {
                byte[] altered = quote.clone();
                altered[at] ^= (byte) (1 << random.nextInt(8));
                assertThatThrownBy(() -> verify(altered, collateral, THEN), "byte %d", at)
                        .isInstanceOf(CloisterException.class);
            }
        }
    }

    @Test
    void refusesEveryOtherLength() {
        for (int length = 0; length < quote.length + 9; length++) {
            byte[] resized = Arrays.copyOf(quote, length);
            if (length != quote.length) {
                assertRefused(DAMAGED, () -> Quote.parse(resized)).contains("cut short");
            }
        }
    }

    @Test
    void refusesAlteredCollateral() {
        for (String[] edit : new String[][] {
            {"ConfigurationAndSWHardeningNeeded", "UpToDate"},
            {"8C4F5775", "9C4F5775"},
            {"9ad0e9be", "9ad0e9bf"},
            {"f130961c", "f130961d"},
            {"170d3235", "170d3234"}
        }) {
            assertThat(collateral).contains(edit[0]);
            assertRefused(DAMAGED, () -> verify(quote, collateral.replace(edit[0], edit[1]), THEN))
                    .contains("does not match its signature");
        }
    }

    private static VerifiedQuote verify(byte[] quote, String collateral, Instant now) throws CloisterException {
        return QuoteVerifier.intel().verify(quote, Collateral.parse(collateral.getBytes(UTF_8)), now);
    }
}
