package org.cloister.bench.internal.policy;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECKeyGenerationParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.team.internal.model.machine.TpmQuote;

/** Makes the quotes of a TPM 2.0 without one, and takes a set time over each. They are verified like any other. */
final class SoftwareQuoter implements Quoter {
    private static final ECDomainParameters P256 = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
    /** A restricted ECDSA P-256 key's {@code TPM2B_PUBLIC}, up to its point. */
    private static final String PUBLIC_AREA = "0058" + "0023000b" + "00050472" + "0000" + "0010" + "0018000b00030010";
    /** The magic number, the type, and an empty name. */
    private static final String QUOTE = "ff544347" + "8018" + "0000";
    /** The clock, the firmware's version, and one selection of three bytes in the SHA-256 bank. */
    private static final String ONE_BANK = "00".repeat(25) + "00000001" + "000b03";

    private static final String ECDSA_SHA256 = "0018000b";

    private final AsymmetricCipherKeyPair pair;
    private final AttestationKey key;
    private final Pcrs pcrs;
    private final Duration delay;

    /** It quotes these registers, whichever are asked for. */
    SoftwareQuoter(Pcrs pcrs, Duration delay) throws CloisterException {
        ECKeyPairGenerator generator = new ECKeyPairGenerator();
        generator.init(new ECKeyGenerationParameters(P256, new SecureRandom()));
        this.pair = generator.generateKeyPair();
        ECPoint point = ((ECPublicKeyParameters) pair.getPublic()).getQ();
        this.key = AttestationKey.parse(scalars(
                PUBLIC_AREA,
                point.getAffineXCoord().toBigInteger(),
                point.getAffineYCoord().toBigInteger()));
        this.pcrs = pcrs;
        this.delay = delay;
    }

    @Override
    public AttestationKey key() {
        return key;
    }

    @Override
    public TpmQuote quote(Selection selection, byte[] qualifyingData) throws IOException {
        try {
            Thread.sleep(delay);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        byte[] lowestFirst = ByteBuffer.allocate(Integer.BYTES)
                .putInt(Integer.reverseBytes(pcrs.selection().mask()))
                .array();
        byte[] attest = HexFormat.of()
                .parseHex(QUOTE
                        + sized(qualifyingData)
                        + ONE_BANK
                        + HexFormat.of().formatHex(lowestFirst, 0, 3)
                        + sized(pcrs.digest()));
        ECDSASigner signer = new ECDSASigner();
        signer.init(true, pair.getPrivate());
        BigInteger[] signature = signer.generateSignature(Id.hash(attest).bytes());
        return new TpmQuote(attest, scalars(ECDSA_SHA256, signature[0], signature[1]), pcrs);
    }

    private static byte[] scalars(String start, BigInteger first, BigInteger second) {
        return HexFormat.of()
                .parseHex(start
                        + sized(BigIntegers.asUnsignedByteArray(32, first))
                        + sized(BigIntegers.asUnsignedByteArray(32, second)));
    }

    private static String sized(byte[] bytes) {
        return HexFormat.of().toHexDigits((short) bytes.length) + HexFormat.of().formatHex(bytes);
    }
}
