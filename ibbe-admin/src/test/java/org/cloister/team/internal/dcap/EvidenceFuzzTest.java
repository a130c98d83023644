package org.cloister.team.internal.dcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.Extension;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.team.internal.TestTpm;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Credential;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.cloister.team.internal.tls.Der;
import org.cloister.team.internal.tls.Mint;
import org.cloister.team.internal.tls.Pem;

/** What proves a machine or a person: DCAP quotes and collateral, a TPM's keys and quotes, and credentials. */
class EvidenceFuzzTest extends FuzzTarget {
    private static final Instant NOW = Instant.parse("2026-03-15T12:00:00Z");
    private static final String PEM = "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n";

    private final TestQuotes intel = new TestQuotes(NOW);

    @Override
    protected List<Parser> parsers(Path scratch) throws Exception {
        return Stream.of(quotes(), tpm(), credentials()).flatMap(List::stream).toList();
    }

    /** The documents and the extension are read as if Intel had signed whatever they hold. */
    private List<Parser> quotes() throws Exception {
        byte[] quote = intel.quote(new byte[32], false, new byte[64]);
        byte[] json = intel.collateral();
        Collateral collateral = Collateral.parse(json);
        QuoteVerifier verifier = intel.verifier();
        String chain = intel.platformChain();
        String issuers = chain.substring(chain.indexOf("-----BEGIN", 1));
        X509Certificate certificate = Der.certificate(chain.getBytes(UTF_8));
        Platform platform = Platform.of(certificate);
        Report quoter = Quote.parse(quote).quoter();
        byte[] extension = ASN1OctetString.getInstance(certificate.getExtensionValue(Platform.EXTENSION))
                .getOctets();
        byte[] list = collateral.platformRevocations.getEncoded();
        return List.of(
                new Parser("quote", 10, List.of(quote), input -> verifier.verify(input, collateral, NOW)),
                new Parser(
                        "collateral", 20, List.of(json), input -> verifier.verify(quote, Collateral.parse(input), NOW)),
                new Parser("revocation list", 10, List.of(list), input -> {
                    String edited = text(json)
                            .replace(
                                    HexFormat.of().formatHex(list),
                                    HexFormat.of().formatHex(input));
                    verifier.verify(quote, Collateral.parse(edited.getBytes(UTF_8)), NOW);
                }),
                new Parser("platform certificate", 20, List.of(Der.of(certificate)), input -> {
                    String pem = PEM.formatted(Base64.getMimeEncoder().encodeToString(input)) + issuers;
                    new Issuers(intel.root.key(), collateral, NOW).platform(pem.getBytes(UTF_8));
                }),
                new Parser("platform extension", 50, List.of(extension), input -> Platform.of(certificateWith(input))),
                new Parser(
                        "TCB info",
                        200,
                        texts(collateral.tcbInfo.text()),
                        input -> TcbLevel.of(platform, document(input))),
                new Parser(
                        "quoter identity",
                        200,
                        texts(collateral.quoterIdentity.text()),
                        input -> TcbLevel.of(quoter, document(input))));
    }

    private X509Certificate certificateWith(byte[] extension) throws Exception {
        Extension sgx = new Extension(new ASN1ObjectIdentifier(Platform.EXTENSION), false, extension);
        return Der.certificate(intel.authority.certify(intel.platform, NOW, sgx).getBytes(UTF_8));
    }

    private static Json document(byte[] input) throws CloisterException {
        Json json = Json.parse(text(input));
        Distrust.requireCurrent("it", json.time("issueDate"), json.time("nextUpdate"), NOW);
        return json;
    }

    private static List<Parser> tpm() throws CloisterException {
        Machine machine = TestTpm.machine();
        byte[] attest = TestTpm.attest();
        return List.of(
                new Parser("machine", 200, List.of(Outline.of(machine.bytes())), input -> {
                    byte[] record = Outline.record(input);
                    Code code = Code.of(Context.of("machine-code", record));
                    assertThat(Machine.read(new ByteArrayInputStream(record), "file", code)
                                    .bytes())
                            .isEqualTo(record);
                }),
                new Parser(
                        "TPM quote",
                        40,
                        List.of(attest),
                        input -> new TpmQuote(input, TestTpm.sign(input), TestTpm.PCRS)
                                .verify(machine.key(), new byte[0])),
                new Parser(
                        "TPM signature",
                        20,
                        List.of(TestTpm.sign(attest)),
                        input -> new TpmQuote(attest, input, TestTpm.PCRS).verify(machine.key(), new byte[0])),
                new Parser("typed PCRs", 200, texts("7=0x" + "aB".repeat(32) + ",0=" + "0".repeat(64)), input -> {
                    Pcrs pcrs = Pcrs.parse(List.of(text(input).split(",")));
                    assertThat(Pcrs.decode(pcrs.bytes())).contains(pcrs);
                }));
    }

    private static List<Parser> credentials() throws IOException {
        Credential real = Mint.found("Acme", "code", NOW).forServer(List.of("a.test"), NOW, Duration.ofDays(1));
        String pem = text(Pem.encode(real));
        String keyOnwards = pem.substring(pem.indexOf("-----BEGIN", 1));
        String certificates = pem.substring(0, pem.lastIndexOf("-----BEGIN"));
        Base64.Encoder base64 = Base64.getMimeEncoder();
        return List.of(
                new Parser("credential", 40, texts(pem), input -> use(text(input))),
                new Parser(
                        "certificate",
                        40,
                        List.of(Der.of(real.certificate())),
                        input -> use(PEM.formatted(base64.encodeToString(input)) + keyOnwards)),
                new Parser(
                        "private key",
                        40,
                        List.of(real.key().getEncoded()),
                        input -> use(certificates
                                + PEM.replace("CERTIFICATE", "PRIVATE KEY").formatted(base64.encodeToString(input)))));
    }

    private static void use(String pem) throws IOException {
        Credential credential = accepted(Pem.decode(pem.getBytes(UTF_8)));
        assertThat(credential.serial()).isNotEmpty();
        assertThat(Pem.decode(Pem.encode(credential)).map(Credential::certificate))
                .contains(credential.certificate());
    }
}
