package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchFilesTest extends BenchTest {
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
