package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large files: copied in little memory, and never left half written. */
class StreamingTest {
    private static final String OWNER = " --password-file password";
    private static final long LARGE = 4L << 30;
    private static final long MEMORY_LIMIT = 300_000_000;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    @TempDir
    Path folder;

    private Person owner;

    @BeforeEach
    void start() throws IOException {
        owner = new Person(folder, "owner", TestEngines.USUAL);
    }

    @Test
    void fourGibibytesTakeUnder300Megabytes() throws Exception {
        assumeTrue(Files.exists(Path.of("/proc/self/status")), "peak memory is read from /proc");
        assumeTrue(Files.getFileStore(folder).getUsableSpace() > 3 * LARGE, "this needs 12 GiB of free disk");
        assumeTrue(!Files.getFileStore(folder).type().equals("tmpfs"), "the temporary folder is in memory");
        Path source = sparse("large");
        owner.does("create vault --mode sgx" + OWNER);
        assertThat(peakMemory(owner.start("put vault large /" + OWNER))).isBetween(20_000_000L, MEMORY_LIMIT);
        assertThat(peakMemory(owner.start("get vault /large copy" + OWNER))).isBetween(20_000_000L, MEMORY_LIMIT);
        assertThat(Files.mismatch(source, folder.resolve("copy"))).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aPutThatFailsOrIsCancelledKeepsTheOldFile(String mode) throws Exception {
        Files.writeString(folder.resolve("old"), "the old version");
        sparse("large");
        owner.does("create vault --mode " + mode + OWNER);
        owner.does("put vault old /file" + OWNER);
        Path vault = folder.resolve("vault");
        List<Path> stored = Trees.below(vault);

        owner.script("ulimit -f 4096; \"$CLOISTER\" put vault large /file" + OWNER)
                .await()
                .exits(1)
                .says("too large");
        assertThat(Trees.below(vault)).isEqualTo(stored);

        Person.Running put = owner.start("put vault large /file --json" + OWNER);
        while (put.process().isAlive() && Trees.below(vault).equals(stored)) {
            Thread.sleep(10);
        }
        put.process().destroy();
        assertThat(put.await().exits(130).out()).isEqualTo("{\"error\":{\"exit\":130,\"message\":\"Cancelled.\"}}\n");
        assertThat(Trees.below(vault)).isEqualTo(stored);
        assertThat(owner.does("cat vault /file" + OWNER).out()).isEqualTo("the old version");
    }

    @Test
    void aGetThatFailsLeavesNothingAndAClosedPipeIsSilent() throws Exception {
        Files.write(folder.resolve("file"), Trees.random(8 << 20));
        Path copies = Files.createDirectory(folder.resolve("copies"));
        owner.does("create vault --mode sgx" + OWNER);
        owner.does("put vault file /" + OWNER);
        owner.script("ulimit -f 4096; \"$CLOISTER\" get vault /file copies" + OWNER)
                .await()
                .exits(1)
                .says("too large");
        assertThat(copies).isEmptyDirectory();
        assertThat(owner.script("set -o pipefail; \"$CLOISTER\" cat vault /file" + OWNER + " | head -c 1")
                        .await()
                        .exits(141)
                        .err())
                .isEmpty();
    }

    /** Mostly holes, with data on both sides of where a 32-bit offset would overflow. */
    private Path sparse(String name) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            for (long offset : new long[] {0, LARGE / 2 - 4, LARGE - Long.BYTES}) {
                file.seek(offset);
                file.writeLong(~offset);
            }
        }
        return folder.resolve(name);
    }

    /** The kernel's own high-water mark, as last read before the process ended. */
    private static long peakMemory(Person.Running running) throws IOException, InterruptedException {
        Path status = Path.of("/proc", Long.toString(running.process().pid()), "status");
        long peak = 0;
        while (!running.process().waitFor(20, TimeUnit.MILLISECONDS)) {
            try {
                Matcher found = PEAK.matcher(Files.readString(status));
                peak = found.find() ? Long.parseLong(found.group(1)) * 1024 : peak;
            } catch (IOException ended) {
                break;
            }
        }
        running.await().exits(0);
        return peak;
    }
}
