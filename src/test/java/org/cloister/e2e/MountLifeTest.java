package org.cloister.e2e;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How mounts begin and end, and what other processes may do meanwhile. */
class MountLifeTest {
    @TempDir
    Path folder;

    private Mounter user;

    @BeforeEach
    void needFuse() throws IOException {
        user = new Mounter(folder, "user");
        Mounter.assumeFuse();
    }

    @AfterEach
    void endMounts() {
        user.close();
    }

    @Test
    void theBackgroundReportsFailureKeepsNoPasswordAndLocksOnlyWhenFree() throws Exception {
        user.does("create vault");
        user.shell("\"$CLOISTER\" mount vault m --background --password-file <(echo wrong)")
                .exits(3)
                .says("password");

        user.mount("vault m");
        ProcessHandle process = user.lastProcess();
        for (String view : List.of("cmdline", "environ")) {
            assertThat(Files.readString(Path.of("/proc/" + process.pid(), view)))
                    .doesNotContain(Person.MARKER);
        }
        try (OutputStream held = Files.newOutputStream(folder.resolve("m/draft"))) {
            held.write(new byte[] {'o', 'k'});
            assertThat(user.does("doctor").out()).contains("vault is mounted at", "Open: /draft");
            user.tries("lock vault").exits(1).says("/draft", "--force");
            user.does("lock m --force").says("/draft");
            assertThatIOException().isThrownBy(() -> held.write('!'));
            assertThatIOException().isThrownBy(held::close);
        }

        Mounter.until("the process has ended", () -> !process.isAlive());
        assertThat(user.isMounted("m")).isFalse();
        assertThat(user.does("cat vault /draft").out()).isEqualTo("ok");
    }

    @Test
    void aSignalLocksAndThereIsOneJsonValue() throws Exception {
        user.does("create vault");
        Person.Running mount = user.attend("vault m --json");
        assertThat(user.isMounted("m")).isTrue();

        mount.process().destroy();

        assertThat(mount.await().exits(0).field("mountpoint")).endsWith("/m");
        assertThat(user.isMounted("m")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aKillDuringWritesCostsAtMostTheLastChunksAndLeavesNothingInTheWay(String mode) throws Exception {
        user.does("create vault --mode " + mode);
        user.mount("vault m");
        user.runs("echo saved > m/saved; sync m/saved");
        Person.Running writer = user.person.script("yes 123456 | dd of=m/growing bs=10000 iflag=fullblock count=50000");
        Path growing = folder.resolve("m/growing");
        Mounter.until("much is written", () -> Files.exists(growing) && Files.size(growing) > 1_000_000);

        // Its helper goes first, or that would unmount.
        user.lastProcess().children().forEach(ProcessHandle::destroyForcibly);
        user.lastProcess().destroyForcibly();
        assertThat(writer.await().exit()).isNotZero();
        assertThat(user.isMounted("m")).as("a dead mount is left").isTrue();
        if (mode.equals("v1")) {
            user.does("lock vault");
            assertThat(user.isMounted("m")).isFalse();
        }
        user.mount("vault m");

        assertThat(folder.resolve("m/saved")).hasContent("saved");
        Person.Result read = user.shell("cat m/growing");
        assertThat(read.err()).isIn("", "cat: m/growing: Input/output error\n");
        assertThat(read.out().lines().filter(line -> !"123456".startsWith(line)))
                .isEmpty();
        assertThat(read.exit() != 0 || read.out().length() > 1_000_000).isTrue();
    }

    @Test
    void twoMountsAndAScriptDoNotHarmEachOther() throws Exception {
        try (Mounter other = new Mounter(folder, "other")) {
            user.does("create vault --mode sgx");
            user.mount("vault m");
            other.mount("vault n");

            user.runs("""
                    append() { for n in {1..60}; do printf '%s %0999d\\n' $1 $n >> $1/log; mkdir -p $1/shared-$n/$1; done; }
                    append m & append n; wait $!
                    """);
            List<String> lines = Files.readAllLines(folder.resolve("m/log"));
            assertThat(lines).hasSize(120).doesNotHaveDuplicates().allMatch(line -> line.matches("[mn] \\d{999}"));
            assertThat(user.runs("ls -d m/shared-*/[mn] | wc -l").out()).isEqualTo("120\n");

            try (OutputStream held = Files.newOutputStream(folder.resolve("m/held"), CREATE, APPEND)) {
                held.write('a');
                Person.Running put = user.person.start("put vault password /held --password-file password");
                assertThat(user.shell(": > n/held").err()).contains("Device or resource busy");
                put.await().exits(1).says("/held", "open for writing");
                held.write('b');
            }
            assertThat(folder.resolve("n/held")).hasContent("ab");

            user.does("put vault password /held");
            assertThat(List.of(folder.resolve("m/held"), folder.resolve("n/held")))
                    .allSatisfy(file -> assertThat(file).hasSameBinaryContentAs(folder.resolve("password")));
            assertThat(Mounts.isInUse(folder.resolve("vault"))).isTrue();
        }
    }
}
