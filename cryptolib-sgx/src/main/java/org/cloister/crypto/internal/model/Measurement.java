package org.cloister.crypto.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.enclave.NativeFiles;

/** An enclave's MRENCLAVE: the hash of its code and settings, which is the same for everyone who builds it. */
public record Measurement(String hex) {
    public static final int BYTES = 32;

    /** The constant with which a SIGSTRUCT begins, and where it holds the measurement: Intel's SDM, volume 3D. */
    private static final String SIGSTRUCT =
            new String(HexFormat.of().parseHex("06000000e10000000000010000000000"), ISO_8859_1);

    private static final int MEASUREMENT_AT = 960;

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

    /** That of this build's enclave for an engine, if it has one. It is read from the file, and needs no SGX. */
    public static Optional<Measurement> ofThisBuild(EngineKind engine) throws IOException {
        Optional<Path> file = NativeFiles.signedEnclave(engine);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        byte[] enclave = Files.readAllBytes(file.get());
        int start = new String(enclave, ISO_8859_1).indexOf(SIGSTRUCT);
        if (start < 0 || enclave.length - start < MEASUREMENT_AT + BYTES) {
            throw CloisterException.damaged("The enclave " + file.get() + " is not signed. Build it again.");
        }
        return Optional.of(of(Arrays.copyOfRange(enclave, start + MEASUREMENT_AT, start + MEASUREMENT_AT + BYTES)));
    }

    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }

    @Override
    public String toString() {
        return hex;
    }
}
