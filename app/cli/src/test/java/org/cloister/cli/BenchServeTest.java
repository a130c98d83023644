package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -Dcloister.bench.serve=true} adds the parts that start many servers. */
class BenchServeTest extends BenchTest {
    @Test
    void changesOfPermissionShowAtOnceAndOtherSizesAreNotJudged() {
        String out = shell.run("bench serve --parts permissions --groups 1 --rounds 1 --dir ~/disk --plots ~/plots")
                .exits(0)
                .out();
        assertThat(out)
                .containsPattern("remove a member +cloister +groups=1 +[\\d.]+ .?s")
                .containsPattern("add a permission, 1,000 groups against 1 +1.2× or less +not measured");
        assertThat(folder.resolve("plots/serve-permissions.svg")).content().contains("remove a permission");
    }

    @Test
    @EnabledIfSystemProperty(named = "cloister.bench.serve", matches = "true")
    void everyOtherPartRunsAndNothingIsLost() {
        assertThat(shell.run("bench serve --parts transfers,protection,load --size 1 --count 5 --seconds 2 --rounds 1"
                                + " --dir ~/disk")
                        .exits(0)
                        .out())
                .containsPattern("upload +nginx +size=1MB +[\\d.]+ .?s|(nginx|curl) is not installed")
                .containsPattern("read 10 KB +protected +tree files=5 +[\\d.]+ .?s")
                .containsPattern("errors, protected, clients=50 seconds=2 +0 or less +0 +met")
                .containsPattern("lost writes, cloister, clients=50 seconds=2 +0 or less +0 +met");
    }

    @ParameterizedTest
    @CsvSource({"--parts nginx, Choose from transfers", "--seconds 0, from 1 to", "--groups -1, from 1 to"})
    void badInputIsRefusedBeforeAnyWork(String options, String sentence) {
        shell.run("bench serve --dir ~/disk " + options).exits(2).says(sentence);
    }
}
