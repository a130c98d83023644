package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -Dcloister.device=true} adds the small device, which takes 20 s. */
class BenchPolicyTest extends BenchTest {
    @Test
    void targetsAreJudgedOnlyByWhatWasMeasured() {
        String out = shell.run("bench policy --parts keys,payloads,stream --attributes 10 --size 2 --rounds 1"
                        + " --engine software --dir ~/disk --plots ~/plots")
                .exits(0)
                .out();
        assertThat(out)
                .containsPattern("ciphertext-policy sealed key +software +all of 10 +764 B")
                .containsPattern("key-policy unseal +software +n<1800000000 +[\\d.]+ .?s")
                .containsPattern("put +software +size=2MB +[\\d.]+ .?s")
                .containsPattern("key-policy key with 10 attributes, in pairings +4× or less +[\\d.]+× +(met|missed)")
                .containsPattern("slowest piece of the stream, software +1 s or less +[\\d.]+ .?s +(met|missed)")
                .containsPattern("against put +1× or less +not measured")
                .containsPattern("stream, device +1 s or less +not measured");
        assertThat(folder.resolve("plots/policy-payloads.svg")).content().contains("put, software");
    }

    @Test
    @EnabledIfSystemProperty(named = "cloister.device", matches = "true")
    void aSmallDeviceStreamsAFileLargerThanItsHeap() {
        assertThat(shell.run("bench policy --parts device --attributes 1 --size 40 --rounds 1 --dir ~/disk")
                        .exits(0)
                        .out())
                .containsPattern("unseal file +device +size=40MB +[\\d.]+ .?s")
                .containsPattern("stream, device +1 s or less +[\\d.]+ .?s +(met|missed)");
    }

    @ParameterizedTest
    @CsvSource({
        "--parts key, 2, Choose from keys",
        "--attributes 129, 2, from 1 to 128",
        "--rounds 0, 2, from 1 to",
        "--engine jvm, 7, cannot make keys"
    })
    void whatCannotBeMeasuredIsRefusedBeforeAnyWork(String options, int exit, String sentence) {
        shell.run("bench policy --dir ~/disk " + options).exits(exit).says(sentence);
    }
}
