package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchFilesTest {
    @TempDir
    Path folder;

    private Shell shell;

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

    @Test
    void everyRowHasAFigureOrSaysWhyNot() {
        String out = shell.run("bench files --parts process,library,mount --subjects cryptofs,v1,rclone"
                        + " --size 1 --count 3 --rounds 1 --dir ~/disk --plots ~/plots")
                .exits(0)
                .out();
        assertThat(out)
                .containsPattern("process get +cryptofs +size=1MiB +[\\d.]+ .?B/s")
                .containsPattern("process( put +rclone +size=1MiB| +rclone +not installed +not measured)")
                .containsPattern("library small delete +v1 +count=3 +[\\d.,]+/s")
                .containsPattern("mount( memory +v1 +size=1MiB +\\d| +v1 +no FUSE +not measured)")
                .containsPattern("process put, v1 against cryptofs +0.9× or more +[\\d.]+× +(met|missed)")
                .containsPattern("against a bare JVM +5× or less +not measured");
        assertThat(folder.resolve("plots/files-library-small.svg")).content().contains("cryptofs", "small list");
    }

    @ParameterizedTest
    @CsvSource({"--parts mounts, --parts cannot be mounts", "--subjects sgx, Choose from plain", "--size 0, from 1 to"})
    void badInputIsRefusedBeforeAnyWork(String options, String sentence) {
        shell.run("bench files --dir ~/disk " + options).exits(2).says(sentence);
    }
}
