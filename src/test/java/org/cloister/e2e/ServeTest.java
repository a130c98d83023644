package org.cloister.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.EngineKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
    @TempDir
    Path folder;

    @Test
    void anAuditorServesOnLoopbackUntilASignal() throws Exception {
        Person auditor = new Person(folder, "auditor", EngineKind.SOFTWARE);
        auditor.foundTeam("");
        auditor.does("create vault --mode sgx --password-file password");
        auditor.does("acl grant vault / write --user kim@example.org --password-file password");
        auditor.does("team certificate client kim@example.org -o kim.pem");

        Person.Running server = auditor.start("serve vault --listen 127.0.0.1:0 --json --password-file password");
        try {
            Mounter.until(
                    "it answers",
                    () -> Files.size(server.out()) > 0 || !server.process().isAlive());
            String url = JsonParser.parseString(Files.readString(server.out()))
                    .getAsJsonObject()
                    .get("url")
                    .getAsString();
            auditor.script("echo " + Person.MARKER + " | curl -fsS --noproxy '*' --cacert kim.pem --cert kim.pem -T - "
                            + url + "note")
                    .await()
                    .exits(0);
        } finally {
            server.process().destroy();
        }

        assertThat(server.await().exits(0).says("Stopped serving").field("url")).startsWith("https://127.0.0.1:");
        assertThat(auditor.does("cat vault /note --password-file password").out())
                .isEqualTo(Person.MARKER + "\n");
    }
}
