package org.cloister.team.internal.dcap;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The body of an SGX report: what the processor says of one enclave. */
final class Report {
    static final int SIZE = 384;
    private static final int DEBUG = 0x02;
    private static final int MODE_64_BIT = 0x04;

    private final byte[] bytes;

    Report(byte[] bytes) {
        this.bytes = bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    byte[] miscSelect() {
        return range(16, 4);
    }

    byte[] attributes() {
        return range(48, 16);
    }

    boolean isDebug() {
        return (attributes()[0] & DEBUG) != 0;
    }

    /** The mode is not measured, and the same bytes are another program in the other one. */
    boolean isIn64BitMode() {
        return (attributes()[0] & MODE_64_BIT) != 0;
    }

    byte[] measurement() {
        return range(64, 32);
    }

    byte[] signer() {
        return range(128, 32);
    }

    int product() {
        return u16(256);
    }

    int securityVersion() {
        return u16(258);
    }

    byte[] data() {
        return range(320, 64);
    }

    private byte[] range(int offset, int size) {
        return Arrays.copyOfRange(bytes, offset, offset + size);
    }

    private int u16(int offset) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getChar(offset);
    }
}
