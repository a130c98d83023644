package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.EngineKind.SIMULATION;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.TestEngines;

/** Variants of the simulated enclave, signed with a key that is made in the given folder. Skips without the SDK. */
final class Resigned {
    private Resigned() {}

    /** Replaces one setting of the enclave's configuration. */
    static Path simulation(Path folder, String setting, String replacement) throws Exception {
        TestEngines.assumeBuilt(SIMULATION);
        String config =
                Files.readString(Path.of(System.getProperty("cloister.root"), "native/enclave/cloister.config.xml"));
        assertThat(config).contains(setting);
        Files.writeString(folder.resolve("config.xml"), config.replace(setting, replacement));
        if (Files.notExists(folder.resolve("key.pem"))) {
            run(folder, "openssl", "genrsa", "-3", "-out", "key.pem", "3072");
        }

        String signer = System.getenv("SGX_SDK") + "/bin/x64/sgx_sign";
        String built = NativeFiles.signedEnclave(SIMULATION).orElseThrow().toString();
        String signed = Files.createTempFile(folder, "enclave", ".so").toString();
        run(
                folder,
                signer,
                "sign",
                "-resign",
                "-key",
                "key.pem",
                "-config",
                "config.xml",
                "-enclave",
                built,
                "-out",
                signed);
        return Path.of(signed);
    }

    private static void run(Path folder, String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
    }
}
