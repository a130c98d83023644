package org.cloister.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.cloister.vault.internal.tpm.SoftwareTpm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorCommandsTest {
    private static final String SOME_CODE = "4HT9A-Q07XM-2BDVK-8ZC5R-N6E3W";

    @TempDir
    Path folder;

    @Test
    void aCustomerSealsAndANodeUnsealsWithNoProfile() throws Exception {
        Shell admin = new Shell(folder, "admin");
        Shell outsider = new Shell(folder, "outsider");
        admin.environment.put(
                "CLOISTER_PROFILE_PASSWORD_FILE",
                admin.write("password", "five random words go here").toString());
        String team = admin.run("team init ~/team --name Acme --allow-unprotected --json")
                .exits(0)
                .field("code");
        try (SoftwareTpm chip = SoftwareTpm.start(folder.resolve("tpm"))) {
            String tpm = " --tpm " + chip.tcti();
            outsider.run("node init -o ~/m" + tpm).exits(0).says("Any software could show these PCRs");
            chip.extend(4, 1);
            String from = " --from ~/m --code "
                    + outsider.run("node init -o ~/m --json" + tpm).exits(0).field("code");
            admin.run("monitor certify node web1 zone=eu --from ~/m --code " + SOME_CODE)
                    .exits(5);
            admin.run("monitor certify node web1 zone=eu" + from).exits(0);
            admin.run("monitor certify software image-7 hardened version=7" + from)
                    .exits(0);
            admin.run("monitor certify monitor main" + from).exits(0);
            assertThat(admin.run("monitor list --json").json().getAsJsonArray()).hasSize(3);

            CompletableFuture<String> announced = new CompletableFuture<>();
            FutureTask<Shell.Result> serving = new FutureTask<>(() -> {
                try {
                    return admin.run(announcing(announced), "monitor serve --listen 127.0.0.1:0 --json" + tpm);
                } finally {
                    announced.complete("{}");
                }
            });
            Thread thread = Thread.ofPlatform().daemon().start(serving);
            try {
                String url = JsonParser.parseString(announced.get())
                        .getAsJsonObject()
                        .get("url")
                        .getAsString();
                String link = " --monitor " + url + " --team-code " + team;
                outsider.run("monitor attest" + link).exits(7).says("--allow-unprotected");
                outsider.piping("a job")
                        .run("monitor seal -o ~/job --allow-unprotected" + link, "--policy", "zone=eu and version>=7")
                        .exits(0)
                        .says("unprotected");
                assertThat(outsider.run("node unseal ~/job" + tpm + link)
                                .exits(0)
                                .out())
                        .isEqualTo("a job");

                chip.extend(4, 2);
                outsider.run("node unseal ~/job -o ~/out" + tpm + link).exits(4).says("no certified software");
                assertThat(folder.resolve("out")).doesNotExist();
                assertThat(folder.resolve("profile-outsider")).doesNotExist();
            } finally {
                thread.interrupt();
            }
            serving.get().exits(0).says("web1 got a key");
        }
    }

    @Test
    void badUsageIsRefusedBeforeAnythingIsReached() throws IOException {
        Shell shell = new Shell(folder, "user");
        shell.write("other", "not a machine");
        shell.run("node init -o ~/m").exits(2).says("--tpm");
        shell.run("node init -o ~/m --tpm nonsense").exits(2).says("does not name a TPM");
        shell.run("node init -o ~/m --pcrs 0,24 --tpm swtpm:path=~/absent")
                .exits(2)
                .says("0 to 23");
        shell.run("monitor serve --listen 8470").exits(2).says("no place to listen");
        shell.run("monitor attest --monitor nonsense --team-code " + SOME_CODE)
                .exits(2)
                .says("not a monitor's URL");
        shell.run("monitor certify node a zone=eu").exits(2).says("--from and --code");
        shell.run("monitor certify node a b --from ~/other --code " + SOME_CODE)
                .exits(2)
                .says("does not describe");
        shell.run("monitor certify software a b --pcr 7=abc").exits(2).says("64 hexadecimal digits");
        shell.run("monitor certify monitor a --days 0").exits(2).says("--days");
    }

    private static ByteArrayOutputStream announcing(CompletableFuture<String> line) {
        return new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                line.complete(toString(UTF_8));
            }
        };
    }
}
