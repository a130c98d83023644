package org.cloister.team.internal.dcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.INVALID_INPUT;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.TcbStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no altered copy of a real quote can show, since it takes Intel's keys: revocations, levels and debug mode. */
class QuoteVerifierTest {
    private static final Instant NOW = Instant.parse("2026-03-01T00:00:00Z");

    private final TestQuotes maker = new TestQuotes(NOW);
    private final byte[] measurement = Id.random().bytes();
    private final byte[] data = Arrays.copyOf(Id.random().bytes(), 64);

    @Test
    void tellsTheMeasurementTheDataAndTheDebugFlag() throws IOException {
        VerifiedQuote quote = verify();
        assertThat(quote.measurement()).isEqualTo(measurement);
        assertThat(quote.reportData()).isEqualTo(data);
        assertThat(quote.debug()).isFalse();
        assertThat(verify(maker.quote(measurement, true, data), maker.collateral(), NOW)
                        .debug())
                .isTrue();
    }

    @Test
    void refusesAnEnclaveThatWasStartedIn32BitMode() {
        maker.in64BitMode = false;
        assertRefused(DAMAGED, this::verify).contains("32-bit mode");
    }

    @ParameterizedTest
    @CsvSource({
        "9,9,UpToDate",
        "5,8,UpToDate",
        "4,8,SWHardeningNeeded",
        "3,8,OutOfDate",
        "5,7,OutOfDate",
        "4,7,OutOfDate"
    })
    void ratesThePlatformWithItsQuotingEnclave(int platform, int quoter, String status) throws IOException {
        maker.platformVersion = platform;
        maker.quoterVersion = quoter;
        VerifiedQuote quote = verify();
        assertThat(quote.status()).hasToString(status);
        assertThat(quote.advisories()).isEqualTo(quoter == 7 ? List.of("SA-7") : List.of());
    }

    @ParameterizedTest
    @CsvSource({"2,8,revoked", "5,6,revoked", "1,8,platform is older", "5,5,quoting enclave is older"})
    void refusesRevokedAndUnratedLevels(int platform, int quoter, String cause) {
        maker.platformVersion = platform;
        maker.quoterVersion = quoter;
        assertRefused(DAMAGED, this::verify).contains(cause);
    }

    @Test
    void oneComponentBehindLowersTheLevel() throws IOException {
        maker.edit = text -> text.replace("\"pcesvn\":5", "\"pcesvn\":6");
        assertThat(verify().status()).isEqualTo(TcbStatus.SW_HARDENING_NEEDED);
        maker.edit = text -> text.replace("{\"svn\":5}]", "{\"svn\":6}]");
        assertThat(verify().status()).isEqualTo(TcbStatus.SW_HARDENING_NEEDED);
    }

    @Test
    void refusesEachRevokedCertificate() {
        for (TestIssuer issuer : List.of(maker.platform, maker.authority, maker.signer)) {
            maker.revoked.clear();
            maker.revoked.add(issuer);
            assertRefused(DAMAGED, this::verify).contains("Intel has revoked");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"mrsigner\":\"00 | \"mrsigner\":\"01 | DAMAGED | quoting enclave",
                "\"isvprodid\":1 | \"isvprodid\":2 | DAMAGED | quoting enclave",
                "\"attributes\":\"11 | \"attributes\":\"13 | DAMAGED | quoting enclave",
                "\"miscselect\":\"00 | \"miscselect\":\"01 | DAMAGED | quoting enclave",
                "010203040506 | 010203040507 | INVALID_INPUT | another model",
                "\"pceId\":\"00 | \"pceId\":\"01 | INVALID_INPUT | another model",
                "\"id\":\"SGX | \"id\":\"TDX | INVALID_INPUT | version 3",
                "\"id\":\"QE | \"id\":\"QVE | INVALID_INPUT | version 2",
                "UpToDate | Splendid | UNSUPPORTED | Splendid"
            })
    void refusesSignedCollateralThatDoesNotFit(String from, String to, Reason reason, String cause) {
        maker.edit = text -> text.replace(from, to);
        assertRefused(reason, this::verify).contains(cause);
    }

    @Test
    void aPlatformsOwnKeyCannotRateIt() throws IOException {
        byte[] selfRated = maker.collateral(maker.platform, maker.platformChain());
        assertRefused(DAMAGED, () -> verify(quote(), selfRated, NOW)).contains("collateral does not verify");
    }

    @Test
    void refusesAnotherRoot() throws IOException {
        Collateral collateral = Collateral.parse(maker.collateral());
        assertRefused(DAMAGED, () -> QuoteVerifier.intel().verify(quote(), collateral, NOW))
                .contains("Intel's root");
        assertRefused(DAMAGED, () -> verify(quote(), new TestQuotes(NOW).collateral(), NOW))
                .contains("revocation list");
    }

    @ParameterizedTest
    @CsvSource({
        "21,INVALID_INPUT,identity holds",
        "-21,INVALID_INPUT,identity holds",
        "31,INVALID_INPUT,revocation list holds",
        "366,DAMAGED,not valid at"
    })
    void refusesWhatIsNotCurrent(int days, Reason reason, String cause) {
        assertRefused(reason, () -> verify(quote(), maker.collateral(), NOW.plus(Duration.ofDays(days))))
                .contains(cause);
    }

    @Test
    void namesANewerVersionOfQuote() throws IOException {
        byte[] quote = quote();
        quote[0] = 4;
        assertRefused(UNSUPPORTED, () -> verify(quote, maker.collateral(), NOW)).contains("version as 4");
    }

    @Test
    void refusesWhatIsNoCollateral() {
        for (String text :
                List.of("", "[]", "{", "{}", "{\"root_ca_crl\":{}}", "{\"root_ca_crl\":\"\"}", "[".repeat(9999))) {
            assertRefused(INVALID_INPUT, () -> Collateral.parse(text.getBytes(UTF_8)))
                    .contains("Get current collateral");
        }
    }

    private byte[] quote() throws IOException {
        return maker.quote(measurement, false, data);
    }

    private VerifiedQuote verify() throws IOException {
        return verify(quote(), maker.collateral(), NOW);
    }

    private VerifiedQuote verify(byte[] quote, byte[] collateral, Instant now) throws IOException {
        return maker.verifier().verify(quote, Collateral.parse(collateral), now);
    }
}
