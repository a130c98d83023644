package org.cloister.team.internal.dcap;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.cloister.crypto.CloisterException;

/**
 * A version 3 quote cut into its parts, none of them verified yet.
 *
 * @param signed the header and {@code enclave}, which {@code signature} covers
 * @param quoter the quoting enclave, whose report binds {@code attestationKey} and {@code quoterData}
 * @param chain the platform's certificate and its issuers, in PEM
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Quote(
        byte[] signed,
        Report enclave,
        byte[] signature,
        byte[] attestationKey,
        Report quoter,
        byte[] quoterSignature,
        byte[] quoterData,
        byte[] chain) {
    static final int MAX_SIZE = 16 * 1024;

    private static final int HEADER = 48;
    private static final int VERSION = 3;
    private static final int ECDSA_P256 = 2;
    private static final int SGX = 0;
    private static final int CERTIFICATE_CHAIN = 5;

    static Quote parse(byte[] quote) throws CloisterException {
        if (quote.length > MAX_SIZE) {
            throw malformed();
        }
        try {
            return read(ByteBuffer.wrap(quote).order(ByteOrder.LITTLE_ENDIAN));
        } catch (BufferUnderflowException e) {
            throw malformed();
        }
    }

    private static Quote read(ByteBuffer in) throws CloisterException {
        int version = in.getChar();
        if (version != VERSION || in.getChar() != ECDSA_P256 || in.getInt() != SGX) {
            throw CloisterException.unsupported("The evidence is not an SGX quote of version 3 with a P-256 key, the"
                    + " only kind that Cloister reads. It gives its version as " + version + ".");
        }
        byte[] signed = take(in.rewind(), HEADER + Report.SIZE);
        requireLengthOfRest(in);
        byte[] signature = take(in, 64);
        byte[] attestationKey = take(in, 64);
        Report quoter = new Report(take(in, Report.SIZE));
        byte[] quoterSignature = take(in, 64);
        byte[] quoterData = take(in, in.getChar());
        if (in.getChar() != CERTIFICATE_CHAIN) {
            throw CloisterException.unsupported("The quote does not carry its platform's certificate. Set up Intel's"
                    + " quote provider library on the administrator's machine, then attest again.");
        }
        requireLengthOfRest(in);
        Report enclave = new Report(Arrays.copyOfRange(signed, HEADER, signed.length));
        return new Quote(
                signed,
                enclave,
                signature,
                attestationKey,
                quoter,
                quoterSignature,
                quoterData,
                take(in, in.remaining()));
    }

    private static void requireLengthOfRest(ByteBuffer in) throws CloisterException {
        if (in.getInt() != in.remaining()) {
            throw malformed();
        }
    }

    private static byte[] take(ByteBuffer in, int size) {
        byte[] bytes = new byte[size];
        in.get(bytes);
        return bytes;
    }

    private static CloisterException malformed() {
        return Distrust.ofQuote("it is cut short or malformed");
    }
}
