package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditorCommandsTest {
    private static final String INIT = "team init ~/team --name Acme --allow-unprotected";

    @TempDir
    Path folder;

    @Test
    void twoPeopleRunATeamByTheLinesThatAreSuggested() throws IOException {
        Shell admin = Shell.person(folder, "admin");
        Shell auditor = Shell.person(folder, "auditor");
        String key = auditor.run("team auditor-key").exits(0).out().strip();
        admin.run(INIT + " --two-person").exits(2).says("--auditor");
        admin.run(INIT + " --auditor " + key.substring(1)).exits(2).says("not an auditor's key");
        auditor.run(INIT + " --auditor " + key).exits(2).says("own auditor key");
        List<String> suggested = admin.run(INIT + " --as admin@example.org --two-person --auditor " + key)
                .exits(0)
                .out()
                .lines()
                .filter(line -> line.startsWith("  cloister "))
                .map(line -> line.replace("  cloister ", ""))
                .toList();

        admin.run(suggested.getFirst()).exits(4).says(key, "not this profile's");
        assertThat(auditor.run(suggested.getFirst()).exits(0).out()).contains("each addition");
        assertThat(admin.run("team status").out()).containsPattern("Auditor +another profile.*two-person");
        assertThat(auditor.run("team requests").exits(0).out()).startsWith("admin@example.org");

        admin.run(suggested.get(1)).exits(4).says("Only the auditor", "team issue");
        admin.run("group create staff admin@example.org").exits(4).says("two-person", "team issue");
        auditor.run(suggested.get(1)).exits(0).says("team issue");
        auditor.run("group create staff admin@example.org b@example.org")
                .exits(0)
                .says("team issue");
        auditor.run("group add staff c@example.org").exits(2).says("not yet issued");
        auditor.run("team issue").exits(4).says("does not administer");
        assertThat(admin.run("team requests").out().lines())
                .containsExactlyInAnyOrder(
                        "Approved: enrol 1 device of admin@example.org.",
                        "Approved: create staff with admin@example.org, b@example.org.");
        assertThat(admin.run("team issue").exits(0).out()).hasLineCount(2).doesNotContain("Skipped");

        assertThat(auditor.run("group add staff c@example.org --json").field("awaitsIssue"))
                .isEqualTo("true");
        admin.run("group remove staff c@example.org").exits(2).says("An approval waits");
        admin.run("group remove staff b@example.org").exits(0);
        admin.write("team/approvals/" + "0".repeat(64) + ".rec", "");
        assertThat(admin.run("team issue")
                        .exits(6)
                        .says("has not arrived whole")
                        .out())
                .contains("Skipped: add c@example.org to staff.", "approve it again", "Nothing was issued.");
        assertThat(auditor.run("group members staff").out()).isEqualTo("admin@example.org\n");
    }
}
