package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of a software profile, with a copy of the team's folder, is a second administrator who is offline. */
class ForkCommandsTest {
    private static final String INIT = "team init ~/team --name Acme --allow-unprotected";

    @TempDir
    Path folder;

    @Test
    void aRepairMergesAndTheLogAndAccessTellOfIt() throws IOException {
        Shell ada = Shell.person(folder, "ada");
        ada.write("vault.password", "the vault's password");
        ada.run(INIT + " --as ada@example.org").exits(0);
        ada.run("group create finance ada@example.org ben@example.org").exits(0);
        ada.run("create ~/vault --mode sgx --password-file ~/vault.password").exits(0);
        ada.run("share ~/vault --group finance --password-file ~/vault.password")
                .exits(0);
        Shell other = copyOfAda();
        ada.run("group add finance cy@example.org mal@example.org").exits(0);
        other.run("group add finance mal@example.org --team ~/elsewhere").exits(0);
        other.run("group remove finance ben@example.org mal@example.org").exits(0);
        copy("elsewhere", "team");

        ada.run("mkdir ~/vault /plans").exits(6).says("two places at once", "team check --repair");
        assertThat(ada.run("team check").exits(6).out()).startsWith("fork");
        assertThat(ada.run("team check --repair").exits(0).out().lines())
                .containsExactly(
                        "Merged 2 branches of the team's log. Every removal stands.",
                        "Added to finance again: cy@example.org.",
                        "Dropped from finance, since another branch removed them or deleted the group: mal@example.org.",
                        "Nothing is wrong.");
        assertThat(ada.run("team log").exits(0).says("one branch").out())
                .containsPattern("(?m)^\\d\\* .* ada@example.org +remove-from-group +finance +ben@")
                .containsPattern("(?m)^\\d  .* ada@example.org +merge$");

        String now = ada.run("access ~/vault")
                .exits(0)
                .says("older files", "keeps what they could read")
                .out();
        assertThat(now)
                .contains("Owner: ", "Group finance of Acme: shared by ada@example.org", "cy@example.org")
                .doesNotContain("ben@", "mal@");
        assertThat(ada.run("access ~/vault --json --at " + YearMonth.now())
                        .exits(0)
                        .json()
                        .toString())
                .contains("\"address\":\"ben@example.org\"", "\"sharedBy\":\"ada@example.org\"");
        assertThat(ada.run("access ~/vault --at 2020").exits(0).out()).contains("It was shared with no group.");
        ada.run("access ~/vault --at 03/04/2026").exits(2).says("2026-03-15");
        assertThat(Shell.person(folder, "stranger")
                        .run("access ~/vault")
                        .exits(4)
                        .out())
                .contains("members unknown");
    }

    @Test
    void inATwoPersonTeamARemovalMergesAtOnceAndAdditionsWaitForTheAuditor() throws IOException {
        Shell ada = Shell.person(folder, "ada");
        Shell auditor = Shell.person(folder, "auditor");
        forkTwoPersonTeam(ada, auditor);

        ada.run("group remove staff b@example.org mal@example.org")
                .exits(0)
                .says("Merged 2 branches", "until the auditor adds them again: cy@example.org, mal@example.org");
        assertThat(ada.run("group members staff").out()).isEqualTo("a@example.org\n");
        assertThat(auditor.run("team check").exits(0).out())
                .contains("awaits-auditor", "cy@example.org")
                .doesNotContain("mal@");
        auditor.run("group add staff cy@example.org").exits(0);
        ada.run("team issue").exits(0);
        assertThat(auditor.run("team check").exits(0).out()).isEqualTo("Nothing is wrong.\n");
    }

    @Test
    void issuingWhatAMergeTookOutDoesNotSayThatItStillWaits() throws IOException {
        Shell ada = Shell.person(folder, "ada");
        Shell auditor = Shell.person(folder, "auditor");
        forkTwoPersonTeam(ada, auditor);
        ada.run("team check --repair").exits(0);

        auditor.run("group add staff cy@example.org mal@example.org").exits(0);

        assertThat(ada.run("team issue").exits(0).err()).isEmpty();
    }

    /** One branch adds cy and mal to staff, and the other rotates it. */
    private void forkTwoPersonTeam(Shell ada, Shell auditor) throws IOException {
        String key = auditor.run("team auditor-key").exits(0).out().strip();
        String code =
                ada.run(INIT + " --json --two-person --auditor " + key).exits(0).field("code");
        auditor.run("team audit ~/team --team-code " + code).exits(0);
        auditor.run("group create staff a@example.org b@example.org").exits(0);
        ada.run("team issue").exits(0);
        Shell other = copyOfAda();
        auditor.run("group add staff cy@example.org mal@example.org").exits(0);
        ada.run("team issue").exits(0);
        other.run("group rotate staff --team ~/elsewhere").exits(0);
        copy("elsewhere", "team");
    }

    private Shell copyOfAda() throws IOException {
        copy("team", "elsewhere");
        copy("profile-ada", "profile-other");
        Shell other = Shell.person(folder, "ada");
        other.environment.put("CLOISTER_HOME", folder.resolve("profile-other").toString());
        return other;
    }

    private void copy(String from, String to) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(from))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(to).resolve(folder.resolve(from).relativize(file));
                if (Files.notExists(copy)) {
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            }
        }
    }
}
