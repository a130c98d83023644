package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.crypto.Refusals.assertRefused;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;
import static org.cloister.vault.internal.webdav.Served.statusOf;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in, and how far. */
class AccessTest {
    @TempDir
    Path tmp;

    private TestVault vault;
    private Served dav;

    @BeforeEach
    void serve() throws IOException {
        vault = new TestVault(tmp, TestVault.Mode.SGX);
        vault.write("d/f", "text");
        dav = new Served(vault.fs);
    }

    @AfterEach
    void stop() throws IOException {
        dav.close();
        vault.close();
    }

    @Test
    void onlyThisMountsCredentialsAreAccepted() throws Exception {
        assertThat(dav.server.uri().toString()).matches("http://cloister:[0-9a-f]{32}@127\\.0\\.0\\.1:\\d+/");
        String right = dav.server.uri().getUserInfo();
        String host = "Host: 127.0.0.1:" + dav.port;
        try (Served other = new Served(vault.fs)) {
            for (String wrong : List.of(
                    other.authorization,
                    Served.basic(right.substring(0, right.length() - 1)),
                    Served.basic(right + "0"),
                    Served.basic("cloister:"),
                    "Basic",
                    "Bearer" + dav.authorization.substring(5))) {
                assertThat(statusOf(dav.begin("GET /d/f HTTP/1.1", host, "Authorization: " + wrong)))
                        .isEqualTo(401);
            }
        }
        for (String method : List.of("GET", "OPTIONS", "PROPFIND", "PUT", "DELETE", "TRACE")) {
            assertThat(statusOf(dav.begin(method + " /d/f HTTP/1.1", host))).isEqualTo(401);
        }
        assertThat(dav.send("GET", "/d/f").body()).isEqualTo("text");
    }

    @Test
    void aForeignHostHeaderIsRefusedEvenWithCredentials() throws Exception {
        Map.of(
                        "localhost:" + dav.port,
                        200,
                        "other.invalid:" + dav.port,
                        403,
                        "localhost.other.invalid:" + dav.port,
                        403,
                        "127.0.0.1",
                        403)
                .forEach((host, status) -> assertThat(statusFor(host)).as(host).isEqualTo(status));
        assertThat(statusOf(dav.begin("GET /d/f HTTP/1.0", "Authorization: " + dav.authorization)))
                .isEqualTo(403);
    }

    @Test
    void noPathOrDestinationLeavesTheRoot() throws Exception {
        Map<String, String> before = snapshot(tmp);
        for (String path :
                List.of("/../x", "/d/../../x", "/%2e%2E/x", "/d/.", "/d%2fx", "/d//x", "/x%00", "/%zz", "x")) {
            assertThat(statusOf(dav.beginSignedIn("PUT " + path, "Content-Length: 0")))
                    .as(path)
                    .isEqualTo(400);
            assertThat(dav.status("MOVE", "/d/f", "Destination", path)).as(path).isEqualTo(400);
        }
        for (String elsewhere : List.of(
                "http://other.invalid/x",
                "//other.invalid/x",
                tmp.resolve("x").toUri().toString())) {
            assertThat(dav.status("COPY", "/d/f", "Destination", elsewhere)).isEqualTo(502);
        }
        assertThat(dav.status("COPY", "/d/f")).isEqualTo(400);
        assertThat(snapshot(tmp)).isEqualTo(before);
    }

    @Test
    void linksAreNeitherShownNorFollowed() throws Exception {
        vault.fs.replaceWithLink(
                vault.path("out"),
                Files.writeString(tmp.resolve("outside"), "x").toString(),
                null);
        vault.fs.replaceWithLink(vault.path("in"), "d", null);
        assertThat(dav.send("PROPFIND", "/", "Depth", "1").body())
                .contains(">/d/<")
                .doesNotContain("/out", "/in");
        assertThat(dav.status("GET", "/out")).isEqualTo(404);
        assertThat(dav.status("GET", "/in/f")).isEqualTo(404);
        assertThat(dav.put("/out", "new")).isEqualTo(409);
        assertThat(dav.put("/in/f", "new")).isEqualTo(409);
    }

    @Test
    void anExternalEntityIsNotRead() throws Exception {
        Path outside = Files.writeString(tmp.resolve("outside"), "marker");
        String lock = "<lockinfo xmlns='DAV:'><lockscope><shared/></lockscope><locktype><write/></locktype>"
                + "<owner>&e;</owner></lockinfo>";
        HttpResponse<String> external = dav.send(
                "LOCK",
                "/d/f",
                ("<!DOCTYPE lockinfo [<!ENTITY e SYSTEM '" + outside.toUri() + "'>]>" + lock).getBytes(UTF_8));
        assertThat(external.statusCode()).isEqualTo(400);
        assertThat(external.body()).doesNotContain("marker");
        assertThat(dav.send("LOCK", "/d/f", lock.replace("&e;", "marker").getBytes(UTF_8))
                        .body())
                .contains("marker");
    }

    @Test
    void aReadOnlyVaultRefusesEveryWriteAndSaysWhy() throws Exception {
        Map<String, String> before = snapshot(tmp);
        try (VaultFileSystem readOnly = vault.open(CloisterException.syncing("It is read-only."));
                Served reader = new Served(readOnly)) {
            for (String method : List.of("PUT", "MKCOL", "LOCK", "DELETE", "COPY", "MOVE", "PROPPATCH")) {
                HttpResponse<String> answer = reader.send(method, "/d/f", "Destination", "/g");
                assertThat(answer.statusCode()).as(method).isEqualTo(403);
                assertThat(answer.body()).isEqualTo("It is read-only.\n");
            }
            assertThat(reader.send("GET", "/d/f").body()).isEqualTo("text");
            assertThat(reader.status("PROPFIND", "/d/", "Depth", "1")).isEqualTo(207);
        }
        assertThat(snapshot(tmp)).isEqualTo(before);
    }

    @Test
    void methodsBeyondWebDavAreRefused() throws Exception {
        for (String method : List.of("POST", "TRACE", "BIND", "UNBIND", "SEARCH")) {
            assertThat(dav.status(method, "/d/f")).as(method).isEqualTo(405);
        }
    }

    @Test
    void aPortThatCannotBeHadIsExplained() {
        assertThatThrownBy(() -> WebDavServer.start(vault.path("/"), dav.port)).hasMessageContaining("in use");
        assertRefused(Reason.INVALID_INPUT, () -> WebDavServer.start(vault.path("/"), 65536))
                .contains("65535");
    }

    private int statusFor(String host) {
        try {
            return statusOf(dav.begin("GET /d/f HTTP/1.1", "Host: " + host, "Authorization: " + dav.authorization));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
