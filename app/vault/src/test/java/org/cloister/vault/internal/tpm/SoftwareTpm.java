package org.cloister.vault.internal.tpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** A TPM 2.0 of a test's own: swtpm on two loopback ports. The test is skipped where swtpm is not installed. */
public final class SoftwareTpm implements AutoCloseable {
    private static final int ATTEMPTS = 10;

    private final Path folder;
    private int port;
    private Process process;

    private SoftwareTpm(Path folder) {
        this.folder = folder;
    }

    /** Starts the TPM whose state is in a folder: a new one, if the folder is new. */
    public static SoftwareTpm start(Path folder) throws IOException {
        SoftwareTpm tpm = new SoftwareTpm(Files.createDirectories(folder));
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            // Below the ports that the kernel hands out, since the TCTI wants two in a row.
            tpm.port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
            if (isFree(tpm.port) && isFree(tpm.port + 1) && tpm.launch()) {
                return tpm;
            }
        }
        throw new IOException("swtpm did not start: " + Files.readString(folder.resolve("log"), UTF_8));
    }

    public String tcti() {
        return "swtpm:host=127.0.0.1,port=" + port;
    }

    public TpmTools tools() throws IOException {
        return TpmTools.at(tcti());
    }

    /** Measures an event of 32 equal bytes into a PCR of the SHA-256 bank. */
    public void extend(int pcr, int event) throws IOException {
        tools().run(
                        "pcrextend",
                        pcr + ":sha256="
                                + HexFormat.of().toHexDigits((byte) event).repeat(32));
    }

    /** Cuts the power and starts again under the same TCTI: PCRs are reset, and keys and NV indices stay. */
    public void reboot() throws IOException {
        close();
        if (!launch()) {
            throw new IOException("swtpm did not start again");
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    /** swtpm writes its process id once both ports are its own, so nobody else's port is ever tried. */
    private boolean launch() throws IOException {
        Path pid = folder.resolve("pid");
        Files.deleteIfExists(pid);
        ProcessBuilder builder = new ProcessBuilder(
                        "swtpm",
                        "socket",
                        "--tpm2",
                        "--tpmstate=dir=" + folder,
                        "--server=type=tcp,bindaddr=127.0.0.1,port=" + port,
                        "--ctrl=type=tcp,bindaddr=127.0.0.1,port=" + (port + 1),
                        "--flags=not-need-init,startup-clear",
                        "--pid=file=" + pid)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        try {
            process = builder.start();
        } catch (IOException e) {
            return abort("swtpm is not installed");
        }
        try {
            while (!Files.exists(pid)) {
                if (process.waitFor(5, TimeUnit.MILLISECONDS)) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            close();
            throw new IOException(e);
        }
    }

    private static boolean isFree(int port) {
        try (var _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
