package org.cloister.team.internal.model.machine;

import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.jspecify.annotations.Nullable;

/**
 * The public area of a restricted ECDSA P-256 signing key. A TPM signs with such a key nothing that looks like a quote
 * unless it made that itself. The area only claims these properties: that it came from a real TPM is what an auditor
 * vouches for.
 */
public final class AttestationKey {
    private static final ECDomainParameters P256 = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
    private static final int SCALAR_BYTES = 32;
    private static final int MAX_DIGEST_BYTES = 64;

    private static final int ALG_NULL = 0x0010;
    private static final int ALG_ECC = 0x0023;
    private static final int NIST_P256 = 0x0003;

    private static final int FIXED_TPM = 1 << 1;
    private static final int FIXED_PARENT = 1 << 4;
    private static final int SENSITIVE_DATA_ORIGIN = 1 << 5;
    private static final int RESTRICTED = 1 << 16;
    private static final int DECRYPT = 1 << 17;
    private static final int SIGN = 1 << 18;
    private static final int CONFINED = FIXED_TPM | FIXED_PARENT | SENSITIVE_DATA_ORIGIN;

    private final byte[] bytes;
    private final ECPublicKeyParameters point;

    private AttestationKey(byte[] bytes, ECPublicKeyParameters point) {
        this.bytes = bytes;
        this.point = point;
    }

    /** Reads a {@code TPM2B_PUBLIC}, and refuses as invalid input a key whose quotes would prove nothing. */
    public static AttestationKey parse(byte[] bytes) throws CloisterException {
        Structure in = new Structure(bytes, AttestationKey::unfit);
        in.require(in.u16() == bytes.length - Short.BYTES, "it is not as long as it says");
        in.require(in.u16() == ALG_ECC, "it is not an elliptic-curve key");
        in.require(in.u16() == Structure.ALG_SHA256, "it is not named by SHA-256");
        int attributes = in.u32();
        in.require(
                (attributes & (RESTRICTED | SIGN | DECRYPT)) == (RESTRICTED | SIGN),
                "it is not a restricted signing key");
        in.require((attributes & CONFINED) == CONFINED, "it can exist outside its TPM");
        in.sized(MAX_DIGEST_BYTES); // authPolicy
        in.require(in.u16() == ALG_NULL, "it has a symmetric cipher");
        in.require(in.u16() == Structure.ALG_ECDSA && in.u16() == Structure.ALG_SHA256, "it is not for ECDSA-SHA256");
        in.require(in.u16() == NIST_P256 && in.u16() == ALG_NULL, "it is not a plain P-256 key");
        BigInteger x = scalar(in);
        BigInteger y = scalar(in);
        in.end();
        try {
            return new AttestationKey(
                    bytes.clone(), new ECPublicKeyParameters(P256.getCurve().validatePoint(x, y), P256));
        } catch (IllegalArgumentException e) {
            throw unfit("its point is not on the curve");
        }
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** Refuses, through the structure, anything but this key's {@code TPMT_SIGNATURE} of the message. */
    void verify(byte[] message, Structure signature) throws CloisterException {
        signature.require(
                signature.u16() == Structure.ALG_ECDSA && signature.u16() == Structure.ALG_SHA256,
                "its signature is not ECDSA-SHA256");
        BigInteger r = scalar(signature);
        BigInteger s = scalar(signature);
        signature.end();
        ECDSASigner verifier = new ECDSASigner();
        verifier.init(false, point);
        signature.require(
                verifier.verifySignature(Id.hash(message).bytes(), r, s), "the certified key did not sign it");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AttestationKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** The key's name in its TPM, as {@code tpm2_readpublic} shows it. */
    @Override
    public String toString() {
        return "%04x%s".formatted(Structure.ALG_SHA256, Id.hash(bytes, Short.BYTES, bytes.length - Short.BYTES));
    }

    private static BigInteger scalar(Structure in) throws CloisterException {
        return new BigInteger(1, in.sized(SCALAR_BYTES));
    }

    private static CloisterException unfit(String why) {
        return CloisterException.invalidInput(
                "The attestation key cannot be used: " + why + ". `cloister node init` makes one that can.");
    }
}
