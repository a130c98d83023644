package org.cloister.server.internal.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Too much, too slowly, and many at once. */
@Timeout(120)
class LimitsTest {
    private static final int MAX_UPLOAD = 100_000;

    @TempDir
    static Path tmp;

    private static Site site;
    private static FileServer server;
    private static Client kim;

    @BeforeAll
    static void start() throws IOException {
        site = new Site(tmp);
        server = serve(Site.usual().patience());
        kim = site.client(server, "kim");
    }

    @AfterAll
    static void stop() throws IOException {
        site.close();
    }

    @Test
    void whatIsTooLargeIsRefusedAndLeavesNothing() throws Exception {
        try (Wire announced = kim.connect();
                Wire chunked = kim.connect();
                Wire xml = kim.connect();
                Wire head = kim.connect()) {
            assertThat(announced
                            .head("PUT /large", "Content-Length: " + (MAX_UPLOAD + 1))
                            .status())
                    .isEqualTo(413);
            chunked.head("PUT /large", "Transfer-Encoding: chunked")
                    .write(Integer.toHexString(MAX_UPLOAD + 1) + "\r\n" + "x".repeat(MAX_UPLOAD + 1) + "\r\n0\r\n\r\n");
            assertThat(chunked.status()).isEqualTo(413);
            assertThat(xml.head("PROPFIND /", "Content-Length: 65537").status()).isEqualTo(413);
            assertThat(head.head("GET /", "X: " + "x".repeat(16_400)).status()).isEqualTo(431);
        }
        assertThat(kim.status("GET", "/large")).isEqualTo(404);
        assertThat(kim.put("/largest", "x".repeat(MAX_UPLOAD))).isEqualTo(201);
        assertThat(kim.send(
                                "PROPFIND",
                                "/",
                                "<propfind xmlns='DAV:'><prop>" + "<a/>".repeat(129) + "</prop></propfind>")
                        .body())
                .contains("at most 128");
        assertThat(kim.status("PROPFIND", "/", "Content-Encoding", "gzip")).isEqualTo(415);
        assertThat(kim.status("GET", "/largest", "If", "(Not <a>)".repeat(65))).isEqualTo(400);
    }

    @Test
    void anUploadThatEndsBeforeItsAnnouncedLengthLeavesTheOldVersion() throws Exception {
        kim.put("/short", "old");
        try (Wire cut = kim.connect();
                Wire unended = kim.connect()) {
            String[] head = {"Transfer-Encoding: chunked", "X-Expected-Entity-Length: 5"};
            assertThat(cut.head("PUT /short", head)
                            .write("2\r\nne\r\n0\r\n\r\n")
                            .status())
                    .isEqualTo(400);
            assertThat(kim.get("/short")).isEqualTo("old");
            assertThat(unended.head("PUT /short", head).write("5\r\nnewer\r\n").status())
                    .isEqualTo(204);
        }
        assertThat(kim.get("/short")).isEqualTo("newer");
    }

    @Test
    void nobodyMultipliesTheWorkOfARequest() throws Exception {
        kim.put("/popular", "x");
        String shared = Client.LOCK.replace("exclusive", "shared");
        for (int held = 0; held <= 16; held++) {
            assertThat(kim.send("LOCK", "/popular", shared).statusCode()).isEqualTo(held < 16 ? 200 : 507);
        }
        String repeated = "<propfind xmlns='DAV:'><prop>" + "<right xmlns='urn:cloister'/>".repeat(128);
        assertThat(kim.send("PROPFIND", "/popular", repeated + "</prop></propfind>")
                        .body())
                .containsOnlyOnce(">own<");
    }

    @Test
    void aClientThatTricklesIsCutOffAtEveryStage() throws Exception {
        FileServer impatient = serve(Duration.ofSeconds(1));
        Client slow = site.client(impatient, "lu");
        try (Socket handshake = new Socket("127.0.0.1", impatient.uri().getPort())) {
            handshake.getOutputStream().write(new byte[] {22, 3, 3, 16, 0}); // A TLS record of 4 KiB begins.
            assertCutOff(handshake.getOutputStream());
        }
        try (Wire head = slow.connect()) {
            assertCutOff(head.write("GET / HTTP/1.1\r\nX: ").socket().getOutputStream());
        }
        try (Wire body = slow.connect()) {
            assertCutOff(body.head("PUT /slow", "Content-Length: 9999").socket().getOutputStream());
        }
        site.story.ada.write("/film", "x".repeat(16 << 20));
        try (Wire answer = slow.connect()) {
            assertCutOff(answer.head("GET /film").socket().getOutputStream());
        }
        assertThat(kim.status("GET", "/slow")).isEqualTo(404);
        assertThat(site.told).isEmpty();
    }

    @Test
    void onePersonCannotTakeEveryThread() throws Exception {
        Client greedy = site.client(serve(Site.usual().patience()), "lu");
        List<Wire> waiting = new ArrayList<>();
        for (int i = 0; i < 64; i++) {
            waiting.add(greedy.connect().head("PROPFIND /", "Content-Length: 1", "Expect: 100-continue"));
            assertThat(waiting.getLast().status()).isEqualTo(100);
        }
        assertThat(greedy.status("GET", "/")).isEqualTo(429);
        for (Wire wire : waiting) {
            wire.close();
        }
    }

    @Test
    void fiftyClientsAtOnceLoseNoWrite() throws Exception {
        kim.put("/counter", "0");
        List<Callable<Void>> clients = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            String own = "/file-" + i;
            int rounds = i < 8 ? 2 : 0;
            clients.add(() -> {
                assertThat(kim.put(own, own.repeat(5000))).isEqualTo(201);
                for (int done = 0; done < rounds; ) {
                    var seen = kim.send("GET", "/counter", "");
                    String tag = seen.headers().firstValue("ETag").orElseThrow();
                    int status =
                            kim.put("/counter", String.valueOf(Integer.parseInt(seen.body()) + 1), "If-Match", tag);
                    assertThat(status).isIn(204, 412);
                    done += status == 204 ? 1 : 0;
                }
                assertThat(kim.get(own)).isEqualTo(own.repeat(5000));
                return null;
            });
        }
        try (ExecutorService all = Executors.newFixedThreadPool(clients.size())) {
            for (Future<Void> each : all.invokeAll(clients)) {
                each.get();
            }
        }
        assertThat(kim.get("/counter")).isEqualTo("16");
    }

    private static FileServer serve(Duration patience) throws IOException {
        ServerOptions options = new ServerOptions(Site.usual().listen(), false, MAX_UPLOAD, patience, false);
        return site.serve(site.story.ada, Intent.WRITE, options);
    }

    /** The connection is never idle for long, and what is sent is far too little to finish anything. */
    private static void assertCutOff(OutputStream out) {
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 2000; i++) {
                        out.write('x');
                        Thread.sleep(20);
                    }
                })
                .isInstanceOf(IOException.class);
    }
}
