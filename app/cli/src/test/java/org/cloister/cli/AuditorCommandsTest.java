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
        Shell admin = person("admin");
        Shell auditor = person("auditor");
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
        assertThat(auditor.run("team requests").exits(0).out()).startsWith("admin@example.org");
    }

    private Shell person(String name) throws IOException {
        Shell shell = new Shell(folder, name);
        shell.environment.put("CLOISTER_ENGINE", "software");
        shell.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                shell.write(name + ".password", "password of " + name).toString());
        return shell;
    }
}
