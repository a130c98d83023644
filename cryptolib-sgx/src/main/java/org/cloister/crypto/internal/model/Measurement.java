package org.cloister.crypto.internal.model;

import java.util.HexFormat;
import java.util.Locale;
import org.cloister.crypto.CloisterException;

/** An enclave's MRENCLAVE: the hash of its code and settings, which is the same for everyone who builds it. */
public record Measurement(String hex) {
    public static final int BYTES = 32;

    public Measurement {
        if (!hex.matches("[0-9a-f]{64}")) {
            throw new IllegalArgumentException("a measurement is 64 lower-case hexadecimal digits");
        }
    }

    public static Measurement of(byte[] bytes) {
        return new Measurement(HexFormat.of().formatHex(bytes));
    }

    /** Forgives letter case and spaces. */
    public static Measurement parse(String typed) throws CloisterException {
        try {
            return new Measurement(typed.replaceAll("\\s", "").toLowerCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw CloisterException.invalidInput("\"" + typed.strip() + "\" is not a measurement, which is 64"
                    + " hexadecimal digits. scripts/measure computes one from the source.");
        }
    }

    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }

    @Override
    public String toString() {
        return hex;
    }
}
