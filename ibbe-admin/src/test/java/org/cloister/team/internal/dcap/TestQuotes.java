package org.cloister.team.internal.dcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bouncycastle.util.Arrays.concatenate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x509.Extension;
import org.cloister.crypto.internal.record.Id;

/** A platform and its maker, with a root of their own. As it starts, its quotes verify and are up to date. */
public final class TestQuotes {
    final TestIssuer root = new TestIssuer("Root");
    final TestIssuer authority = new TestIssuer("Platform CA");
    final TestIssuer platform = new TestIssuer("Platform");
    final TestIssuer signer = new TestIssuer("TCB Signing");
    final List<TestIssuer> revoked = new ArrayList<>();

    /** Of each of the platform's components: 5 is up to date, 4 lacks hardening, 3 is out of date and 2 revoked. */
    public int platformVersion = 5;
    /** 8 is up to date, 7 out of date and 6 revoked. */
    int quoterVersion = 8;
    /** Whether the quoted enclave was started as the 64-bit program that it is. */
    boolean in64BitMode = true;
    /** Changes the collateral's documents before they are signed. */
    UnaryOperator<String> edit = text -> text;

    private final Instant now;

    /** The collateral holds for 20 days either side of {@code now}. */
    public TestQuotes(Instant now) {
        this.now = now;
    }

    public QuoteVerifier verifier() {
        return new QuoteVerifier(root.key());
    }

    public byte[] quote(byte[] measurement, boolean debug, byte[] reportData) throws IOException {
        TestIssuer attestation = new TestIssuer("Attestation");
        int flags = 0x01 | (debug ? 0x02 : 0) | (in64BitMode ? 0x04 : 0);
        byte[] signed = littleEndian(48 + Report.SIZE)
                .putShort((short) 3)
                .putShort((short) 2)
                .put(48, report(flags, measurement, reportData).array())
                .array();
        byte[] quoter = report(
                        0x15, new byte[32], Id.hash(attestation.coordinates()).bytes())
                .putShort(256, (short) 1)
                .putShort(258, (short) quoterVersion)
                .array();
        byte[] chain = (platformChain() + '\0').getBytes(UTF_8);
        ByteBuffer quote = littleEndian(signed.length + 4 + 3 * 64 + quoter.length + 8 + chain.length)
                .put(signed);
        return quote.putInt(quote.remaining() - 4)
                .put(concatenate(attestation.sign(signed), attestation.coordinates(), quoter, platform.sign(quoter)))
                .putShort((short) 0)
                .putShort((short) 5)
                .putInt(chain.length)
                .put(chain)
                .array();
    }

    public byte[] collateral() throws IOException {
        return collateral(signer, root.certify(signer, now) + root.certify(root, now, TestIssuer.authority()));
    }

    byte[] collateral(TestIssuer by, String chain) throws IOException {
        HexFormat hex = HexFormat.of();
        JsonObject json = new JsonObject();
        json.addProperty("root_ca_crl", hex.formatHex(root.revoke(revoked, now)));
        json.addProperty("pck_crl", hex.formatHex(authority.revoke(revoked, now)));
        for (String name : List.of("tcb_info", "qe_identity")) {
            String text = edit.apply("{\"issueDate\":\"%s\",\"nextUpdate\":\"%s\",%s}"
                    .formatted(
                            now.minus(Duration.ofDays(20)),
                            now.plus(Duration.ofDays(20)),
                            name.equals("tcb_info") ? tcbInfo() : quoterIdentity()));
            json.addProperty(name, text);
            json.addProperty(name + "_signature", hex.formatHex(by.sign(text.getBytes(UTF_8))));
            json.addProperty(name + "_issuer_chain", chain);
        }
        return json.toString().getBytes(UTF_8);
    }

    String platformChain() throws IOException {
        ASN1Encodable[] versions = IntStream.rangeClosed(1, 17)
                .mapToObj(i -> field(".2." + i, new ASN1Integer(platformVersion)))
                .toArray(ASN1Encodable[]::new);
        DERSequence fields = new DERSequence(new ASN1Encodable[] {
            field(".2", new DERSequence(versions)),
            field(".3", new DEROctetString(new byte[2])),
            field(".4", new DEROctetString(new byte[] {1, 2, 3, 4, 5, 6}))
        });
        Extension sgx = Extension.create(new ASN1ObjectIdentifier(Platform.EXTENSION), false, fields);
        return authority.certify(platform, now, sgx)
                + root.certify(authority, now, TestIssuer.authority())
                + root.certify(root, now, TestIssuer.authority());
    }

    private static String tcbInfo() {
        return """
                "id":"SGX","version":3,"tcbType":0,"fmspc":"010203040506","pceId":"0000","tcbLevels":[%s,%s,%s,%s]
                """.formatted(
                level(5, "UpToDate"), level(4, "SWHardeningNeeded"), level(3, "OutOfDate"), level(2, "Revoked"));
    }

    private static String level(int version, String status) {
        String components = String.join(",", Collections.nCopies(16, "{\"svn\":" + version + "}"));
        return "{\"tcb\":{\"sgxtcbcomponents\":[%s],\"pcesvn\":%d},\"tcbStatus\":\"%s\"}"
                .formatted(components, version, status);
    }

    private static String quoterIdentity() {
        return """
                "id":"QE","version":2,"mrsigner":"%s","isvprodid":1,"miscselect":"00000000","miscselectMask":"FFFFFFFF",
                "attributes":"11000000000000000000000000000000","attributesMask":"FBFFFFFFFFFFFFFF0000000000000000",
                "tcbLevels":[{"tcb":{"isvsvn":8},"tcbStatus":"UpToDate"},
                {"tcb":{"isvsvn":7},"tcbStatus":"OutOfDate","advisoryIDs":["SA-7"]},{"tcb":{"isvsvn":6},"tcbStatus":"Revoked"}]
                """.formatted("00".repeat(32));
    }

    private static ASN1Encodable field(String arcs, ASN1Encodable value) {
        return new DERSequence(new ASN1Encodable[] {new ASN1ObjectIdentifier(Platform.EXTENSION + arcs), value});
    }

    private static ByteBuffer report(int flags, byte[] measurement, byte[] data) {
        return littleEndian(Report.SIZE)
                .put(48, (byte) flags)
                .put(64, measurement)
                .put(320, data);
    }

    private static ByteBuffer littleEndian(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
