package org.cloister.team.internal;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.math.ec.ECPoint;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Machine;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Selection;

/** A TPM's structures, from a fixed key that signs whatever it is given. */
public final class TestTpm {
    public static final Pcrs PCRS =
            Pcrs.of(new Selection(0x81), Arrays.copyOf(new byte[] {1}, 64)).orElseThrow();

    private static final ECDomainParameters P256 = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
    private static final BigInteger SECRET = BigInteger.TEN;

    private TestTpm() {}

    public static Machine machine() throws CloisterException {
        ECPoint point = P256.getG().multiply(SECRET).normalize();
        return new Machine(
                AttestationKey.parse(hex(
                        "0058 0023 000b 00050072 0000 0010 0018000b 0003 0010 0020%064x 0020%064x",
                        point.getXCoord().toBigInteger(), point.getYCoord().toBigInteger())),
                PCRS);
    }

    /** A {@code TPMS_ATTEST} of {@link #PCRS}, with no qualifying data. */
    public static byte[] attest() {
        return hex("ff544347 8018 0000 0000 %032x 01 %016x 00000001 000b 03810000 0020%s", 0, 0, Id.of(PCRS.digest()));
    }

    public static byte[] sign(byte[] attest) {
        ECDSASigner signer = new ECDSASigner();
        signer.init(true, new ECPrivateKeyParameters(SECRET, P256));
        BigInteger[] signature = signer.generateSignature(Id.hash(attest).bytes());
        return hex("0018 000b 0020%064x 0020%064x", signature[0], signature[1]);
    }

    private static byte[] hex(String format, Object... values) {
        return HexFormat.of().parseHex(format.formatted(values).replace(" ", ""));
    }
}
