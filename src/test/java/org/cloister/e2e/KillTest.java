package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real commands, ended by {@code kill -9} in the middle of a file (R8). */
class KillTest {
    private static final String OLD = " --password-file password";
    private static final String NEW = " --password-file new-password";
    private static final int KILLED = 128 + 9;

    @TempDir
    Path folder;

    private Person owner;
    private Path source;

    @BeforeEach
    void start() throws IOException {
        owner = new Person(folder, "owner", TestEngines.USUAL);
        source = Trees.sample(Files.createDirectory(folder.resolve("source")));
        Files.write(source.resolve("large"), Trees.random(96 << 20));
        Files.writeString(folder.resolve("new-password"), "another password altogether");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aKilledPutKeepsTheOldFileAndRunsAgain(String mode) throws Exception {
        Files.writeString(folder.resolve("old"), "the old version");
        owner.does("create vault --mode " + mode + OLD);
        owner.does("put vault old /file" + OLD);
        String put = "put vault source/large /file" + OLD;

        killMidFile(put);
        assertThat(owner.does("cat vault /file" + OLD).out()).isEqualTo("the old version");

        owner.does(put);
        owner.does("get vault / copy" + OLD);
        assertThat(Trees.below(folder.resolve("copy"))).containsExactly(folder.resolve("copy/file"));
        assertThat(Files.mismatch(source.resolve("large"), folder.resolve("copy/file")))
                .isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aKilledRekeyKeepsTheOldPasswordAndRunsAgain(String mode) throws Exception {
        owner.does("create vault --mode " + mode + OLD);
        owner.does("put vault source /" + OLD);
        long stored = storedFiles();
        String rekey = "rekey vault --new-password-file new-password" + OLD;

        killMidFile(rekey);
        assertThat(copyOut("before", OLD)).isEqualTo(Trees.describe(source));

        owner.does(rekey);
        assertThat(copyOut("after", NEW)).isEqualTo(Trees.describe(source));
        assertThat(owner.tries("ls vault" + OLD).says("not", "password").exit()).isNotZero();
        assertThat(storedFiles()).as("no old or partial file is left").isEqualTo(stored);
        assertThat(folder.resolve("vault/next-keys")).doesNotExist();
        owner.does("mkdir vault /written" + NEW);
    }

    private void killMidFile(String command) throws Exception {
        Person.Running running = owner.start(command);
        while (running.process().isAlive() && !isWritingTheLargeFile()) {
            Thread.sleep(2);
        }
        running.process().destroyForcibly();
        running.await().exits(KILLED);
    }

    private boolean isWritingTheLargeFile() throws IOException {
        try {
            return stored().stream()
                    .anyMatch(path ->
                            path.toString().endsWith(".tmp") && path.toFile().length() > 4 << 20);
        } catch (UncheckedIOException e) {
            return false; // A file was renamed under the walk.
        }
    }

    private Map<Path, String> copyOut(String name, String password) throws Exception {
        owner.does("get vault /source " + name + password);
        return Trees.describe(folder.resolve(name));
    }

    private long storedFiles() throws IOException {
        return stored().stream().filter(Files::isRegularFile).count();
    }

    private List<Path> stored() throws IOException {
        return Trees.below(folder.resolve("vault/d"));
    }
}
