package org.cloister.crypto.internal.enclave;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.internal.model.Measurement;

/** What this build's signed enclaves say of themselves. */
public final class ThisBuild {
    /** The constant with which a SIGSTRUCT begins, and where it holds the measurement: Intel's SDM, volume 3D. */
    private static final String SIGSTRUCT =
            new String(HexFormat.of().parseHex("06000000e10000000000010000000000"), ISO_8859_1);

    private static final int MEASUREMENT_AT = 960;

    private ThisBuild() {}

    /** That of an engine's enclave, if it has one. It is read from the file, and needs no SGX. */
    public static Optional<Measurement> measurement(EngineKind engine) throws IOException {
        Optional<Path> file = NativeFiles.signedEnclave(engine);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        byte[] enclave = Files.readAllBytes(file.get());
        int start = new String(enclave, ISO_8859_1).indexOf(SIGSTRUCT);
        if (start < 0 || enclave.length - start < MEASUREMENT_AT + Measurement.BYTES) {
            throw CloisterException.damaged("The enclave " + file.get() + " is not signed. Build it again.");
        }
        return Optional.of(Measurement.of(
                Arrays.copyOfRange(enclave, start + MEASUREMENT_AT, start + MEASUREMENT_AT + Measurement.BYTES)));
    }
}
