package org.cloister.team.internal.model.lists;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.team.internal.model.lists.MemberListTest.assertRefused;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.team.internal.model.Address;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lists in the layouts that directories export, from the outside test data. */
class MemberListExportsTest {
    private final Path folder = Path.of(System.getProperty("cloister.data", ""), "members");

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.isDirectory(folder), () -> "Skipped: no member lists in " + folder);
    }

    @ParameterizedTest
    @CsvSource({
        "entra-download.csv, nested group",
        "entra-template.csv, above the header",
        "excel-semicolon.csv,",
        "google-admin.csv, nested group",
        "google-groups.csv, only invited",
        "okta.csv,",
        "outlook.txt,",
        "people.ldif,",
        "plain.txt,",
        "powershell.csv,"
    })
    void eachExportYieldsTheSamePeople(String file, String skipped) throws IOException {
        MemberList list = MemberList.read(folder.resolve(file));

        assertThat(list.addresses())
                .map(Address::text)
                .containsExactlyElementsOf(Files.readAllLines(folder.resolve("expected.txt")));
        if (skipped == null) {
            assertThat(list.notes()).isEmpty();
        } else {
            assertThat(list.notes()).anyMatch(note -> note.contains(skipped));
        }
    }

    @ParameterizedTest
    @CsvSource({"refused-two-columns.csv, 1, which column", "refused-typo.txt, 2, not an e-mail address"})
    void refusesWithLineAndCause(String file, int line, String cause) {
        assertRefused(() -> MemberList.read(folder.resolve(file))).contains(file + ", line " + line + ": ", cause);
    }
}
