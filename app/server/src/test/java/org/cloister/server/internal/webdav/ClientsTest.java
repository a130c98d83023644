package org.cloister.server.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.usecase.Programs.assumeInstalled;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.cloister.team.internal.model.Credential;
import org.cloister.team.internal.tls.Pem;
import org.cloister.team.internal.tls.Pkcs12;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Other people's clients, with the files that {@code team certificate} writes. */
@Timeout(300)
class ClientsTest {
    @TempDir
    static Path tmp;

    private static Site site;
    private static FileServer server;
    private static Credential kim;

    @BeforeAll
    static void serve() throws IOException {
        site = new Site(tmp);
        server = site.serve();
        kim = site.issue("kim");
        Files.write(tmp.resolve("kim.pem"), Pem.encode(kim));
        Files.write(tmp.resolve("kim.p12"), Pkcs12.encode(kim, "phone".toCharArray()));
        Files.writeString(tmp.resolve("ca.pem"), site.certificates.authorityPem());
        byte[] large = new byte[3_000_000];
        new Random(1).nextBytes(large);
        Files.write(Files.createDirectories(tmp.resolve("in/a b")).resolve("100% é"), large);
        Files.write(tmp.resolve("large"), large);
    }

    @AfterAll
    static void stop() throws IOException {
        site.close();
    }

    @Test
    void curlUsesBothFormats() throws Exception {
        String url = server.uri() + "by-curl";
        run("", "curl -fsS --cacert ca.pem --cert kim.pem -T large " + url);
        run("cert = kim.p12:phone", "curl -fsS --cacert ca.pem --cert-type P12 -K - -o from-curl " + url);
        assertThat(tmp.resolve("from-curl")).hasSameBinaryContentAs(tmp.resolve("large"));
    }

    @Test
    void rcloneCopiesATreeInAndOut() throws Exception {
        String rclone = "rclone --config rclone.conf --retries 1 --low-level-retries 1 --ca-cert ca.pem --client-cert"
                + " kim.pem --client-key kim.pem --webdav-vendor owncloud --webdav-url " + server.uri();
        run("", rclone + " sync in :webdav:tree");
        assertThat(run("", rclone + " sync -v in :webdav:tree")).contains("nothing to transfer");
        run("", rclone + " moveto :webdav:tree :webdav:moved");
        run("", rclone + " copy :webdav:moved out");
        assertThat(tmp.resolve("out/a b/100% é")).hasSameBinaryContentAs(tmp.resolve("large"));
    }

    /** It asks its questions only at a terminal, which {@code script} gives it. */
    @Test
    void cadaverWorksThroughASession() throws Exception {
        assumeInstalled("cadaver");
        Files.writeString(tmp.resolve(".cadaverrc"), "set client-cert kim.p12\nopen " + server.uri() + "\n");
        Deque<String> commands = new ArrayDeque<>(List.of(
                "mkcol papers",
                "put large papers/one",
                "lock papers/one",
                "put large papers/one",
                "unlock papers/one",
                "move papers/one papers/two",
                "ls papers",
                "get papers/two from-cadaver",
                "quit"));
        Process process = start("script -qec cadaver /dev/null");
        StringBuilder screen = new StringBuilder();
        try (Writer keys = process.outputWriter()) {
            for (int next; (next = process.getInputStream().read()) >= 0; ) {
                String shown = screen.append((char) next).toString();
                if (shown.endsWith("(y/n) ")) {
                    keys.append("y\n").flush();
                } else if (shown.endsWith("password: ")) {
                    keys.append("phone\n").flush();
                } else if (shown.matches("(?s).*dav:/[>?!] ")) {
                    keys.append(commands.remove() + "\n").flush();
                }
            }
        }
        assertThat(screen)
                .contains("Locking `papers/one': succeeded", "3000000")
                .doesNotContain("failed");
        assertThat(tmp.resolve("from-cadaver")).hasSameBinaryContentAs(tmp.resolve("large"));
    }

    /** litmus has no way to present a certificate. */
    @Test
    void litmusPasses() throws Exception {
        try (Relay relay = new Relay(site.client(server, kim))) {
            String report = run("", "litmus -k http://127.0.0.1:" + relay.port() + "/");
            int passed = Pattern.compile("tests run: (\\d+) passed")
                    .matcher(report)
                    .results()
                    .mapToInt(suite -> Integer.parseInt(suite.group(1)))
                    .sum();
            assertThat(passed).as(report).isGreaterThanOrEqualTo(96);
        }
    }

    private static Process start(String line) throws IOException {
        String[] words = line.split(" ", -1);
        assumeInstalled(words[0]);
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(tmp.toFile()).redirectErrorStream(true);
        builder.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        builder.environment().put("HOME", tmp.toString());
        Process process = builder.start();
        CompletableFuture.delayedExecutor(120, TimeUnit.SECONDS).execute(process::destroy); // No timeout ends a read.
        return process;
    }

    private static String run(String input, String line) throws Exception {
        Process process = start(line);
        try (var in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
