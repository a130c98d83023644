package org.cloister.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A two-person team that attests, gains an administrator, and loses its auditor's machine. */
class TrustCommandsTest {
    @TempDir
    Path folder;

    @Test
    void threePeopleGoByTheLinesThatAreSuggested() throws IOException {
        Shell auditor = Shell.person(folder, "auditor");
        Shell admin = Shell.person(folder, "admin");
        Shell second = Shell.person(folder, "second");
        // Only this engine has no measurement to check.
        Stream.of(auditor, admin, second).forEach(shell -> shell.environment.put("CLOISTER_ENGINE", "software"));
        String key = auditor.run("team auditor-key --json").field("key");
        String team = admin.run("team init ~/team --name Acme --two-person --allow-unprotected --json --auditor " + key)
                .field("code");
        auditor.run("team audit ~/team --team-code " + team).exits(0);
        admin.run("team status").exits(0).says("holds the team's authority", "cloister team backup");

        auditor.run("team attest --measurement 12").exits(2).says("64 hexadecimal digits");
        auditor.run("team attest --accept-tcb Revoked").exits(2).says("SWHardeningNeeded");
        assertThat(admin.run("team attest").exits(0).out()).endsWith("cloister team attest --allow-unprotected\n");
        assertThat(auditor.run("team attest --allow-unprotected --measurement " + "0".repeat(64))
                        .exits(0)
                        .says("--measurement was not checked")
                        .out())
                .isEqualTo("Certified the unprotected software engine of administrator.\n");
        String join = "team join ~/team --as second@example.org --team-code " + team;
        second.run(join).exits(7).says("--allow-unprotected");
        second.run(join + " --allow-unprotected").exits(0);
        assertThat(second.run("team status").out()).contains("for the unprotected software engine");

        List<String> lines = second.run("team replicate request")
                .exits(0)
                .out()
                .lines()
                .filter(line -> line.startsWith("  cloister "))
                .map(line -> line.replace("cloister ", ""))
                .toList();
        auditor.run("team replicate request --as auditor").exits(2).says("two-person");
        auditor.run("team requests").exits(0).says("second@example.org asks to become an administrator");
        assertThat(auditor.run(lines.get(0) + " --json").exits(0).out()).containsPattern("checked\":\"[^.\"]+Z");
        admin.run(lines.get(1)).exits(0);
        assertThat(second.run("team replicate accept --json").field("stage")).isEqualTo("accepted");
        assertThat(admin.run("team status").exits(0).err()).isEmpty();
        assertThat(admin.run("team log").out()).contains("replicate-authority  second@example.org");
        auditor.run("group create staff second@example.org").exits(0);
        admin.run("team issue").exits(0);
        admin.run("team remove second@example.org --dry-run").exits(0).says("stays an administrator");
        admin.run("team remove second@example.org").exits(0).says("stays an administrator");

        auditor.run("team backup ~/backup").exits(2).says("--backup-password-file");
        auditor.piping("five random words")
                .run("team backup ~/backup --backup-password-file -")
                .exits(0);
        Shell heir = Shell.person(folder, "heir");
        Shell.Result restored =
                heir.piping("five random words").run("team restore ~/backup ~/team --backup-password-file -");
        assertThat(restored.exits(0).out()).isEqualTo("Restored the auditor's key of Acme.\n");
        assertThat(heir.run("team auditor-key --json").field("key")).isEqualTo(key);
    }
}
