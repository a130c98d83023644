package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A vault is shared with a group, and then a member is removed, on the engines that the tours do not use. */
class StoryTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "administrator on {0}, members on {1}, from a {2} vault")
    @CsvSource({"SOFTWARE,JVM,v1", "SIMULATION,SIMULATION,v1", "SIMULATION,SIMULATION,sgx"})
    void aRemovedMemberCannotReadWhatIsWrittenNext(EngineKind adminEngine, EngineKind memberEngine, String mode)
            throws Exception {
        TestEngines.assumeBuilt(adminEngine);
        Person admin = new Person(folder, "admin", adminEngine);
        Person owner = new Person(folder, "owner", memberEngine);
        Person colleague = new Person(folder, "colleague", memberEngine);
        Path tree = Trees.sample(folder.resolve("tree"));
        Files.writeString(folder.resolve("new-password"), Person.MARKER + " after converting");
        Files.writeString(folder.resolve("reply"), Person.MARKER + " from the colleague");
        Files.writeString(folder.resolve("next"), Person.MARKER + " after the removal");

        String teamCode = admin.foundTeam("");
        admin.does("group create finance " + owner.address);
        admin.enrol(owner, teamCode);
        admin.enrol(colleague, teamCode);
        admin.does("group add finance " + colleague.address);

        assertThat(owner.does("create vault --json --password-file password --mode " + mode)
                        .field("mode"))
                .isEqualTo(mode);
        owner.does("put vault tree / --password-file password");
        Person.Result shared = owner.does(
                "share vault --group finance --json --yes --password-file password --new-password-file new-password");
        assertThat(shared.field("converted")).isEqualTo(String.valueOf(mode.equals("v1")));

        colleague.does("get vault /tree copy");
        assertThat(Trees.describe(folder.resolve("copy"))).isEqualTo(Trees.describe(tree));
        colleague.does("put vault reply /");
        assertThat(owner.does("cat vault /reply").out()).endsWith("from the colleague");
        admin.tries("ls vault").exits(4);

        Map<Path, String> stored = Trees.describe(folder.resolve("vault"));
        admin.does("group remove finance " + colleague.address);
        assertThat(Trees.describe(folder.resolve("vault"))).isEqualTo(stored);
        owner.does("put vault next /");
        assertThat(colleague
                        .tries("cat vault /next")
                        .exits(4)
                        .says("You were removed from finance on")
                        .out())
                .isEmpty();
        colleague.tries("put vault reply /again").exits(4);
        assertThat(owner.does("cat vault /next --password-file " + (mode.equals("v1") ? "new-password" : "password"))
                        .out())
                .endsWith("after the removal");

        assertThat(Trees.holding(tree, Person.MARKER))
                .as("the search finds cleartext")
                .isNotEmpty();
        for (String place : List.of("vault", "team", "profiles", "tmp")) {
            assertThat(Trees.holding(folder.resolve(place), Person.MARKER)).isEmpty();
        }
    }
}
