package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every benchmark, when it is given {@code --dir ~/disk}. */
abstract class BenchTest {
    @TempDir
    Path folder;

    Shell shell;

    @BeforeEach
    void start() throws IOException {
        shell = new Shell(folder, "user");
        Files.createDirectory(folder.resolve("disk"));
    }

    @AfterEach
    void nothingIsLeftAndTheProfileIsUntouched() {
        assertThat(folder.resolve("disk")).isEmptyDirectory();
        assertThat(folder.resolve("profile-user")).doesNotExist();
    }
}
