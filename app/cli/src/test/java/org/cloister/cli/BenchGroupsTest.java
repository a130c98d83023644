package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchGroupsTest extends BenchTest {
    @Test
    void groupsGivesEveryMeasureTargetAndPlot() {
        JsonObject json = shell.run("bench groups --members 20 --partition 8 --dir ~/disk --plots ~/plots --json")
                .exits(0)
                .json()
                .getAsJsonObject();
        assertThat(texts(json, "rows", "measure"))
                .contains("setup", "extract", "create", "add", "remove", "rotate", "decrypt", "metadata")
                .contains("remove, whole process", "create, process's memory");
        assertThat(texts(json, "rows", "subject")).containsOnly("cloister", "hybrid");
        assertThat(texts(json, "rows", "setting")).contains("members=20", "members=20 partition=8");
        assertThat(texts(json, "targets", "verdict")).hasSize(8).containsOnly("not measured");
        assertThat(folder.resolve("plots/groups-remove.svg")).content().contains("hybrid", "partitions of 8");
    }

    @Test
    void aShortTraceIsReplayedWhole() throws IOException {
        shell.write("trace.csv", "op,member\nadd,a\nadd,b\nremove,a\n");
        assertThat(shell.run("bench trace ~/trace.csv --partition 8 --dir ~/disk")
                        .exits(0)
                        .out())
                .containsPattern("replay +hybrid +trace=trace.csv +[\\d.]+ .?s")
                .contains("3 changes, 2 members at the peak")
                .doesNotContain("stimate");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "groups --members 1 --dir ~/disk | 2 | --members cannot be 1",
                "groups --partition 4001 --dir ~/disk | 2 | --partition cannot be 4001",
                "groups --dir ~/absent | 2 | Name another with --dir",
                "groups --engine jvm --dir ~/disk | 7 | cannot administer",
                "trace linuks --dir ~/disk | 2 | file, linux or mix"
            })
    void badInputIsRefusedBeforeAnyWork(String line, int exit, String sentence) {
        shell.run("bench " + line).exits(exit).says(sentence);
    }

    private static List<String> texts(JsonObject json, String array, String member) {
        return json.getAsJsonArray(array).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(each -> each.get(member).getAsString())
                .toList();
    }
}
