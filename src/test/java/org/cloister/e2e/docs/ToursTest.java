package org.cloister.e2e.docs;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's commands do what it says. {@code src/test/tours/README.md} tells how to add one. */
class ToursTest {
    private final List<Step> shown =
            Page.manual().stream().flatMap(page -> page.steps().stream()).toList();
    private final List<Excuse> excuses = Excuse.all();

    /** With {@code -Dcloister.tour=NAME}, that one alone. */
    static List<Tour> tours() {
        return Tour.all().stream()
                .filter(tour -> tour.toString().startsWith(System.getProperty("cloister.tour", "")))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tours")
    void aReaderGetsWhatThePagesShow(Tour tour, @TempDir Path folder) throws Exception {
        TestEngines.assumeBuilt(EngineKind.SOFTWARE);
        try (Reader reader = new Reader(folder)) {
            reader.follow(tour.steps());
        }
    }

    @Test
    void everyCommandIsOnATourOrExcused() {
        Set<String> toured = Tour.all().stream()
                .flatMap(tour -> tour.steps().stream())
                .map(Step::place)
                .collect(toSet());
        assertThat(shown)
                .filteredOn(step -> !toured.contains(step.place()))
                .filteredOn(step -> excuses.stream().noneMatch(excuse -> excuse.covers(step)))
                .as("commands that src/test/tours neither runs nor excuses")
                .isEmpty();
    }

    @Test
    void everyExcuseIsNeededAndHasAReason() {
        assertThat(excuses).isNotEmpty().allMatch(excuse -> !excuse.reason().isBlank(), "has a reason");
        assertThat(excuses).allMatch(excuse -> shown.stream().anyMatch(excuse::covers), "covers a command");
    }

    @Test
    void noCommandHidesInAnotherKindOfBlock() {
        assertThat(Page.manual()).allSatisfy(page -> {
            assertThat(Page.find(page.document(), IndentedCodeBlock.class)).isEmpty();
            for (FencedCodeBlock block : Page.find(page.document(), FencedCodeBlock.class)) {
                if (Step.holdsCommands(block)) {
                    assertThat(Step.in(page, block)).as(page.place(block, 0)).isNotEmpty();
                } else {
                    assertThat(block.getInfo() + "\n" + block.getLiteral())
                            .as("%s is not marked sh or console", page.place(block, 0))
                            .doesNotContainPattern(
                                    "\\A(bash|shell|zsh)|(?m)^(\\w*\\$ |(\\./)?cloister |mvn |scripts/)");
                }
            }
        });
    }
}
