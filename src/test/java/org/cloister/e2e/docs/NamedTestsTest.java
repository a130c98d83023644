package org.cloister.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Node;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The manual names a test as {@code SomeTest}, {@code SomeTest.method} or, in the core, {@code Suite.Case}. */
class NamedTestsTest {
    /** A case of three words or more is not taken for a nested class. */
    private static final Pattern NAME =
            Pattern.compile("[A-Z]\\w*Test([.#]\\w+)?|[A-Z]\\w+\\.([A-Z][a-z0-9]*){3,}(?<![A-Z])");

    private static final Pattern JAVA_TEST =
            Pattern.compile("@(?:Test|ParameterizedTest|RepeatedTest)\\b(?s:.*?)\\bvoid (\\w+)\\(");
    private static final Pattern CORE_TEST = Pattern.compile("(?m)^TEST(?:_[FP])?\\((\\w+),\\s*(\\w+)\\)");

    private static final Set<String> TESTS = new HashSet<>();

    @BeforeAll
    static void findTests() throws IOException {
        for (Path file : filesIn("Test.java", "app", "cryptolib-sgx", "ibbe-admin", "src")) {
            String type = file.getFileName().toString().replace(".java", "");
            TESTS.add(type);
            JAVA_TEST.matcher(Files.readString(file)).results().forEach(test -> TESTS.add(type + "." + test.group(1)));
        }
        for (Path file : filesIn("_test.cpp", "native/enclave/test")) {
            CORE_TEST
                    .matcher(Files.readString(file))
                    .results()
                    .forEach(test -> TESTS.add(test.group(1) + "." + test.group(2)));
        }
    }

    @Test
    void everyTestThatAPageNamesExists() {
        Stream<String> named = Page.manual().stream()
                .flatMap(page -> Page.code(page.document()).stream())
                .filter(NAME.asMatchPredicate())
                .map(name -> name.replace('#', '.'));

        assertThat(named).isNotEmpty().filteredOn(name -> !TESTS.contains(name)).isEmpty();
    }

    @Test
    void everyRuleAndPromiseNamesATestAndNothingElse() {
        Stream<List<Node>> rows = Stream.of("docs/security.md", "docs/promises.md")
                .map(file -> Page.read(Page.ROOT.resolve(file)))
                .flatMap(page -> Stream.of("", "Promise", "When").flatMap(heading -> page.rowsUnder(heading).stream()));

        assertThat(rows.map(row -> Page.code(row.getLast())))
                .isNotEmpty()
                .allSatisfy(names -> assertThat(names).isNotEmpty().allMatch(TESTS::contains));
    }

    private static List<Path> filesIn(String ending, String... places) throws IOException {
        List<Path> found = new ArrayList<>();
        for (String place : places) {
            try (Stream<Path> files = Files.walk(Page.ROOT.resolve(place))) {
                files.filter(file -> file.toString().endsWith(ending)).forEach(found::add);
            }
        }
        return found;
    }
}
