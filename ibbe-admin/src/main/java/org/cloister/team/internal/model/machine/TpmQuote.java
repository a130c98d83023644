package org.cloister.team.internal.model.machine;

import java.util.Arrays;
import org.cloister.crypto.CloisterException;

/**
 * What {@code TPM2_Quote} returned, and the values that it is said to be of. The arrays are not copied.
 *
 * @param attest a {@code TPMS_ATTEST}
 * @param signature a {@code TPMT_SIGNATURE}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TpmQuote(byte[] attest, byte[] signature, Pcrs allegedPcrs) {
    /** A restricted key signs nothing from outside that starts with this. */
    private static final int GENERATED_VALUE = 0xFF544347;

    private static final int ST_ATTEST_QUOTE = 0x8018;
    /** An algorithm's number and the longest digest. */
    private static final int MAX_NAME_BYTES = 66;

    private static final int CLOCK_AND_COUNTS_BYTES = 16;
    private static final int SELECT_BYTES = 3;

    /**
     * Returns the values that the key's TPM held when it was given this data.
     *
     * @throws CloisterException with {@code NO_ACCESS} and what is wrong, otherwise
     */
    public Pcrs verify(AttestationKey key, byte[] qualifyingData) throws CloisterException {
        key.verify(attest, new Structure(signature, TpmQuote::refused));
        Structure in = new Structure(attest, TpmQuote::refused);
        in.require(in.u32() == GENERATED_VALUE, "no TPM made it");
        in.require(in.u16() == ST_ATTEST_QUOTE, "it attests something other than PCRs");
        in.sized(MAX_NAME_BYTES); // qualifiedSigner, which the signature settles
        in.require(Arrays.equals(in.sized(MAX_NAME_BYTES), qualifyingData), "it was made for another request");
        in.bytes(CLOCK_AND_COUNTS_BYTES);
        in.require(in.u8() <= 1, "its clock is malformed");
        in.bytes(Long.BYTES); // firmwareVersion
        in.require(in.u32() == 1 && in.u16() == Structure.ALG_SHA256, "it is not of the SHA-256 bank alone");
        // The digest does not say which registers went into it, so values could otherwise pass for others'.
        in.require(
                in.u8() == SELECT_BYTES
                        && (in.u8() | in.u8() << 8 | in.u8() << 16)
                                == allegedPcrs.selection().mask(),
                "it is of other PCRs than it came with");
        in.require(
                Arrays.equals(in.sized(MAX_NAME_BYTES), allegedPcrs.digest()),
                "it is of other values than it came with");
        in.end();
        return allegedPcrs;
    }

    private static CloisterException refused(String why) {
        return CloisterException.noAccess("The TPM quote is refused: " + why + ".");
    }
}
