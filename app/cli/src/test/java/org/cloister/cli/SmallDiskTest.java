package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.cloister.vault.internal.usecase.Programs.succeeds;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A vault and its profile on a real disk that fills up, and then turns read-only. */
class SmallDiskTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void filesStillComeOutAndAChangeSaysWhatIsInItsWay(String mode) throws Exception {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        assumeTrue(succeeds("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk), "A small disk takes root.");
        try {
            Shell shell = new Shell(disk, "owner");
            Path password = Files.writeString(folder.resolve("password"), "a long password");
            String file = Files.writeString(folder.resolve("f"), "old").toString();
            shell.environment.put("CLOISTER_PASSWORD_FILE", password.toString());
            shell.run("create ~/v --mode " + mode).exits(0);
            shell.run("put ~/v", file, "/f").exits(0);
            Files.writeString(Path.of(file), "new");

            assertThatIOException().isThrownBy(() -> Files.write(disk.resolve("filler"), new byte[1 << 20]));
            shell.run("put ~/v", file, "/f").exits(1).says("Disk full");
            assertThat(shell.run("cat ~/v /f").exits(0).out()).isEqualTo("old");

            assertThat(succeeds("mount", "-o", "remount,ro", disk)).isTrue();
            shell.run("put ~/v", file, "/f").exits(1).says("read-only");
            assertThat(shell.run("cat ~/v /f").exits(0).out()).isEqualTo("old");
        } finally {
            succeeds("umount", "-l", disk);
        }
    }
}
