package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrantCommandsTest {
    private static final String INIT = "team init ~/team --name Acme --allow-unprotected --json";

    @TempDir
    Path folder;

    @Test
    void grantsAreShownLoggedAndTakenAway() throws IOException {
        Shell admin = Shell.person(folder, "admin");
        admin.run(INIT + " --as admin@example.org").exits(0);
        admin.run("team grant a@example.org").exits(2).says("--key-policy");
        admin.run("team grant a@example.org a level>3")
                .exits(2)
                .says("level>3 is not")
                .says("column 1:");
        admin.run("team grant a@example.org dept=finance level=5").exits(0).says("no device yet");
        admin.run("team grant a@example.org --key-policy year>=2020").exits(0);
        assertThat(admin.run("team grant a@example.org level=2").exits(0).out()).isEqualTo("""
                Granted to a@example.org: level=2.
                Taken from a@example.org: level=5.
                a@example.org now holds dept=finance, level=2; the key policy year>=2020.
                """);
        admin.run("team ungrant a@example.org dept=legal").exits(2).says("dept=finance");
        admin.run("team ungrant a@example.org", "").exits(2).says("An empty argument");
        admin.run("team ungrant a@example.org dept --key-policy").exits(0).says("can still open");
        assertThat(admin.run("team members").out())
                .isEqualTo("a@example.org      0 devices  level=2\nadmin@example.org  1 device\n");
        assertThat(admin.run("team remove a@example.org").exits(0).out()).contains("They lost level=2.");
        assertThat(admin.run("team log").exits(0).out()).containsPattern("ungrant +a@example.org now holds level=2\n");
    }

    @Test
    void aSeparateAuditorApprovesGrantsAndNobodyWaitsToTakeAway() throws IOException {
        Shell admin = Shell.person(folder, "admin");
        Shell auditor = Shell.person(folder, "auditor");
        String key = auditor.run("team auditor-key").exits(0).out().strip();
        String code =
                admin.run(INIT + " --two-person --auditor " + key).exits(0).field("code");
        auditor.run("team audit ~/team --team-code " + code).exits(0);

        admin.run("team grant a@example.org level=5").exits(4).says("team issue");
        auditor.run("team grant a@example.org level=5").exits(0).says("team issue");
        auditor.run("team grant a@example.org dept=finance").exits(0);
        auditor.run("team grant b@example.org level=1").exits(0);
        assertThat(admin.run("team issue").exits(0).out())
                .hasLineCount(2)
                .contains("Issued: let a@example.org hold dept=finance, level=5.");

        admin.run("team grant a@example.org level=6").exits(4);
        auditor.run("team grant c@example.org level=9").exits(0);
        assertThat(admin.run("team grant a@example.org level=2")
                        .exits(0)
                        .says("lower number")
                        .out())
                .endsWith("now holds dept=finance.\n");
        assertThat(admin.run("team issue").out()).contains("Skipped: let c@example.org", "approve it again");

        auditor.run("team grant a@example.org level=2").exits(0);
        assertThat(admin.run("team grant a@example.org level=2").exits(0).out()).endsWith("dept=finance, level=2.\n");
        auditor.run("team grant c@example.org level=9").exits(0);
        admin.run("team ungrant c@example.org").exits(0).says("void");
        assertThat(admin.run("team issue").out()).contains("Nothing was issued");
        admin.run("team log").exits(0);
    }
}
