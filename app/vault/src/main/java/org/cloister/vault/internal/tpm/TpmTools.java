package org.cloister.vault.internal.tpm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.CloisterException;

/**
 * Runs the programs of tpm2-tools against one TPM, which the user names: there is no default, and the environment is not
 * asked. Arguments are visible to other users, so a secret goes in as input, for a tool to read as {@code file:-}.
 */
public final class TpmTools {
    /** The {@code cmd} TCTI and paths to libraries would run code, and a bare name would fall back on a default. */
    private static final Pattern TCTI = Pattern.compile("(device|tabrmd|swtpm|mssim):[\\w./:,=-]{1,200}");

    private static final Pattern RESPONSE_CODE = Pattern.compile("(?m)^ERROR.*\\(0x0*(\\p{XDigit}{1,7})\\)");
    private static final Pattern COMPLAINT = Pattern.compile("(?m)^ERROR: (.*)");
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** A TPM's longest answer is a few KiB. */
    private static final int MAX_OUTPUT_BYTES = 1 << 20;

    /** The TPM was reached, and it or the tool said no. */
    public static final class Refusal extends IOException {
        /** {@code TPM_RC_HANDLE} for the first handle: no such key or NV index. */
        public static final int NO_SUCH_HANDLE = 0x18B;

        private static final long serialVersionUID = 1L;

        private final int responseCode;

        private Refusal(String message, int responseCode) {
            super(message);
            this.responseCode = responseCode;
        }

        /** The TPM's {@code TPM_RC}, or 0 if the tool gave none. */
        public int responseCode() {
            return responseCode;
        }
    }

    private final String tcti;

    private TpmTools(String tcti) {
        this.tcti = tcti;
    }

    /** Checks the name's form, and reaches for nothing yet. */
    public static TpmTools at(String tcti) throws CloisterException {
        if (!TCTI.matcher(tcti).matches()) {
            throw CloisterException.invalidInput("That does not name a TPM. Give a device, tabrmd, swtpm or mssim TCTI,"
                    + " such as device:/dev/tpmrm0 or swtpm:host=127.0.0.1,port=2321.");
        }
        return new TpmTools(tcti);
    }

    public String tcti() {
        return tcti;
    }

    /** As {@link #run(byte[], String, String...)}, with no input. */
    public byte[] run(String tool, String... arguments) throws IOException {
        return run(new byte[0], tool, arguments);
    }

    /**
     * Runs {@code tpm2_TOOL}, and returns its standard output.
     *
     * @param input its standard input, of at most 4 KiB
     * @throws CloisterException {@code UNSUPPORTED} if the tools are not installed, or the TPM does not answer
     * @throws Refusal if the command fails
     */
    public byte[] run(byte[] input, String tool, String... arguments) throws IOException {
        Process process = start("tpm2_" + tool, arguments);
        try {
            Future<byte[]> output = drain(process.getInputStream());
            Future<byte[]> errors = drain(process.getErrorStream());
            feed(process, input);
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw unreachable();
            }
            if (process.exitValue() != 0) {
                throw failure(tool, new String(errors.get(), UTF_8));
            }
            return output.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw new IOException("The answer of tpm2_" + tool + " could not be read.", e);
        } finally {
            process.destroyForcibly();
        }
    }

    private Process start(String program, String... arguments) throws CloisterException {
        List<String> command = new ArrayList<>(List.of(program, "--tcti=" + tcti));
        command.addAll(List.of(arguments));
        try {
            return new ProcessBuilder(command).start();
        } catch (IOException e) {
            throw new CloisterException(
                    CloisterException.Reason.UNSUPPORTED,
                    program + " could not be started. Install tpm2-tools 5 or later, and put it on the PATH.",
                    e);
        }
    }

    private static Future<byte[]> drain(InputStream stream) {
        FutureTask<byte[]> task = new FutureTask<>(() -> stream.readNBytes(MAX_OUTPUT_BYTES));
        Thread.ofPlatform().daemon().name("tpm2-tools").start(task);
        return task;
    }

    private static void feed(Process process, byte[] input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input);
        } catch (IOException _) {
            // The tool has ended without reading, and its status says why.
        }
    }

    private IOException failure(String tool, String errors) {
        if (errors.contains("Could not load tcti")) {
            return unreachable();
        }
        Matcher complaint = COMPLAINT.matcher(errors);
        Matcher code = RESPONSE_CODE.matcher(errors);
        return new Refusal(
                "tpm2_%s failed on the TPM at %s: %s"
                        .formatted(tool, tcti, complaint.find() ? complaint.group(1) : "it gave no reason"),
                code.find() ? Integer.parseInt(code.group(1), 16) : 0);
    }

    private CloisterException unreachable() {
        return CloisterException.unsupported(
                "No TPM answers at " + tcti + ". Check that it is there and that you may use it, then try again.");
    }
}
