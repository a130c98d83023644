package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.fs.Fixtures.bytes;
import static org.cloister.vault.internal.fs.Fixtures.snapshot;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.xml.parsers.DocumentBuilderFactory;
import org.cloister.vault.internal.fs.Fixtures;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Nothing is lost through WebDAV, whatever fails. */
@ParameterizedClass
@EnumSource(names = {"SGX", "SIV_GCM"})
@Timeout(120)
class FilesTest {
    private static final int LARGE = 2 * VaultFileSystem.BATCH_BYTES + 5;
    private static final byte[] LOCK =
            "<lockinfo xmlns='DAV:'><lockscope><exclusive/></lockscope><locktype><write/></locktype></lockinfo>"
                    .getBytes(UTF_8);

    @Parameter
    Mode mode;

    @TempDir
    Path tmp;

    private TestVault vault;
    private Served dav;

    @BeforeEach
    void serve() throws IOException {
        vault = new TestVault(tmp, mode);
        vault.write("d/f", "old");
        dav = new Served(vault.fs);
    }

    @AfterEach
    void stop() throws IOException {
        dav.close();
        vault.close();
    }

    @Test
    void anyNameSurvives() throws Exception {
        for (String name :
                List.of("100%", "%41", "a;b=c", "..;x", "a+b c", "a#b?c", "a\\b", "<&\">", "a\nb", "é€😀", "...")) {
            String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20");
            assertThat(dav.put("/" + encoded, "x")).as(name).isEqualTo(201);
            assertThat(dav.status("MOVE", "/" + encoded, "Destination", dav.server.uri() + "d/" + encoded))
                    .as(name)
                    .isEqualTo(201);
            assertThat(vault.read("d/" + name)).isEqualTo("x");
        }
        assertThat(dav.put("/e%CC%81", "decomposed")).isEqualTo(201);
        assertThat(dav.send("GET", "/%C3%A9").body()).isEqualTo("decomposed");
        assertThat(dav.status("PROPFIND", "/d/", "Depth", "1")).isEqualTo(207);
    }

    @Test
    void rangesAreServed() throws Exception {
        dav.send("PUT", "/large", bytes(LARGE));
        String all = new String(bytes(LARGE), ISO_8859_1);
        assertThat(dav.send("GET", "/large").body().equals(all)).isTrue();
        HttpResponse<String> part = dav.send("GET", "/large", "Range", "bytes=32760-32779");
        assertThat(part.statusCode()).isEqualTo(206);
        assertThat(part.body()).isEqualTo(all.substring(32760, 32780));
        assertThat(dav.send("GET", "/d/f", "Range", "bytes=-2").body()).isEqualTo("ld");
        assertThat(dav.send("GET", "/d/f", "Range", "bytes=1-99").body()).isEqualTo("ld");
        assertThat(dav.send("GET", "/d/f", "Range", "bytes=1-", "If-Range", "Sat, 03 Feb 2001 04:05:06 GMT")
                        .body())
                .isEqualTo("old");
        assertThat(dav.status("GET", "/d/f", "Range", "bytes=3-")).isEqualTo(416);
        assertThat(dav.send("HEAD", "/large").headers().firstValueAsLong("Content-Length"))
                .hasValue(LARGE);
    }

    @Test
    void aPutThatCannotMeanTheWholeFileChangesNothing() throws Exception {
        assertThat(dav.put("/d/f", "n", "Content-Range", "bytes 0-0/3")).isEqualTo(400);
        assertThat(dav.put("/d/f", "n", "Content-Encoding", "gzip")).isEqualTo(415);
        assertThat(dav.put("/d/f", "n", "If-None-Match", "*")).isEqualTo(412);
        assertThat(dav.put("/d/f", "n", "If-Match", "\"x\"")).isEqualTo(412);
        assertThat(vault.read("d/f")).isEqualTo("old");
    }

    @Test
    void aNewVersionKeepsThePermissions() throws Exception {
        Files.setPosixFilePermissions(vault.path("d/f"), PosixFilePermissions.fromString("rwx------"));
        assertThat(dav.put("/d/f", "new")).isEqualTo(204);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(vault.path("d/f"))))
                .isEqualTo("rwx------");
    }

    @Test
    void anUploadThatBreaksOffLeavesNothing() throws Exception {
        Map<String, String> before = snapshot(vault.dir);
        for (String path : List.of("/d/f", "/new")) {
            for (String framing : List.of("Content-Length: " + 2 * LARGE, "Transfer-Encoding: chunked")) {
                try (Socket _ = halfAnUpload(path, framing)) {
                    assertThat(dav.server.openPaths()).containsExactly(path);
                }
                await(() -> dav.server.openPaths().isEmpty());
                assertThat(snapshot(vault.dir)).isEqualTo(before);
            }
        }
        try (Socket _ = halfAnUpload("/d/f", "Content-Length: " + 2 * LARGE)) {
            dav.server.close();
        }
        assertThat(snapshot(vault.dir)).isEqualTo(before);
    }

    @Test
    void aFullDiskGives507AndKeepsTheOldVersion() throws Exception {
        try (FileSystem small = Jimfs.newFileSystem(Configuration.unix().toBuilder()
                        .setMaxSize(LARGE * 3L / 2)
                        .build());
                TestVault full = new TestVault(small.getPath("/"), mode);
                Served fullDav = new Served(full.fs)) {
            full.write("old/f", "old");
            full.write("big/a", "small");
            Files.write(full.path("big/large"), bytes(LARGE));
            Map<String, String> before = files(small.getPath("/"));

            for (String to : List.of("/old/f", "/new")) {
                assertThat(fullDav.send("PUT", to, bytes(LARGE)).statusCode()).isEqualTo(507);
                assertThat(fullDav.status("COPY", "/big/large", "Destination", to))
                        .isEqualTo(507);
            }
            for (String to : List.of("/old", "/old/f", "/new")) {
                assertThat(fullDav.status("COPY", "/big", "Destination", to)).isEqualTo(507);
            }
            assertThat(files(small.getPath("/"))).isEqualTo(before);
            assertThat(full.names("/")).containsExactly("big", "old");
        }
    }

    @Test
    void nothingIsCopiedOrMovedIntoItselfOrOverItsFolder() throws Exception {
        for (String method : List.of("COPY", "MOVE")) {
            assertThat(dav.status(method, "/d/f", "Destination", "/d")).isEqualTo(403);
            assertThat(dav.status(method, "/d/f", "Destination", "/")).isEqualTo(403);
            assertThat(dav.status(method, "/d", "Destination", "/d/inner")).isEqualTo(403);
        }
        assertThat(dav.status("DELETE", "/")).isEqualTo(403);
        assertThat(vault.read("d/f")).isEqualTo("old");
    }

    @Test
    void aFolderIsReplacedWholeAndNothingIsLeftBesideIt() throws Exception {
        vault.write("e/g", "new");
        assertThat(dav.status("COPY", "/e", "Destination", "/d")).isEqualTo(204);
        assertThat(vault.names("d")).containsExactly("g");
        assertThat(dav.status("MOVE", "/e/g", "Destination", "/d")).isEqualTo(204);
        assertThat(vault.read("d")).isEqualTo("new");
        assertThat(vault.names("/")).containsExactly("d", "e");
    }

    @Test
    void damagedAndUnsyncedEntriesAreListedAndExplained() throws Exception {
        vault.write("d/cut", "text");
        Fixtures.cut(vault.payload("d/cut"), 10);
        vault.write("d/late/x", "text");
        Files.move(vault.contentFolder("d/late"), tmp.resolve("on its way"));

        assertThat(dav.send("PROPFIND", "/d/", "Depth", "1").body()).contains(">/d/f<", ">/d/cut<", ">/d/late/<");
        assertThat(dav.send("GET", "/d/cut"))
                .returns(500, HttpResponse::statusCode)
                .satisfies(answer -> assertThat(answer.body()).startsWith("/d/cut is damaged"));
        assertThat(dav.status("PROPFIND", "/d/late/", "Depth", "1")).isEqualTo(503);
        assertThat(dav.status("GET", "/d/late/x")).isEqualTo(503);
        assertThat(dav.status("MOVE", "/d/f", "Destination", "/d/late")).isEqualTo(503);
        assertThat(dav.status("COPY", "/d", "Destination", "/e")).isEqualTo(500);
        assertThat(vault.names("/")).containsExactly("d");
        assertThat(dav.status("DELETE", "/d")).isEqualTo(204);
    }

    @Test
    void damageLateInAFileBreaksTheDownload() throws Exception {
        Files.write(vault.path("large"), bytes(LARGE));
        Fixtures.flip(vault.payload("large"), VaultFileSystem.BATCH_BYTES * 3 / 2);
        assertThatThrownBy(() -> dav.send("GET", "/large")).isInstanceOf(IOException.class);
    }

    @Test
    void aLockCountsAsOpenUntilItEndsOrItsFileMoves() throws Exception {
        String token = lock("/d/f", "Infinite");
        await(() -> dav.server.openPaths().equals(List.of("/d/f")));
        assertThat(dav.put("/d/f", "new")).isEqualTo(423);
        assertThat(dav.status("DELETE", "/d")).isEqualTo(423);
        assertThat(dav.status("MOVE", "/d/f", "Destination", "/g", "If", "(" + token + ")"))
                .isEqualTo(201);
        assertThat(dav.put("/d/f", "new")).isEqualTo(201);

        assertThat(dav.status("UNLOCK", "/g", "Lock-Token", lock("/g", "Infinite")))
                .isEqualTo(204);
        lock("/h", "Second-1");
        await(() -> dav.server.openPaths().isEmpty());
        assertThat(dav.put("/h", "new")).isEqualTo(204);
    }

    @Test
    void noLockOutlastsAnHourEvenWhenItIsRenewed() throws Exception {
        HttpResponse<String> taken = dav.send("LOCK", "/d/f", LOCK, "Timeout", "Infinite");
        String token = "(" + taken.headers().firstValue("Lock-Token").orElseThrow() + ")";

        for (HttpResponse<String> answer : List.of(
                taken,
                dav.send("LOCK", "/d/f", "If", token, "Timeout", "Infinite"),
                dav.send("LOCK", "/d/f", "If", token, "Timeout", "Second-99999"))) {
            assertThat(answer.body()).containsPattern(">Second-3[3-6]\\d\\d<");
        }
    }

    @Test
    void aTreeInWhichAFolderHasTwoNamesIsNotCopied() throws Exception {
        vault.write("d/a/f", "x");
        Files.createDirectory(vault.path("d/b"));
        Files.copy(vault.payload("d/a"), vault.payload("d/b"), StandardCopyOption.REPLACE_EXISTING);

        assertThat(dav.status("COPY", "/d", "Destination", "/e")).isEqualTo(503);
        assertThat(vault.names("/")).containsExactly("d");
    }

    @Test
    void aControlCharacterInANameLeavesTheListingWellFormed() throws Exception {
        vault.write("d/a\001\033b", "x");

        String listing = dav.send("PROPFIND", "/d/", "Depth", "1").body();

        assertThat(DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(listing.getBytes(ISO_8859_1)))
                        .getDocumentElement()
                        .getTextContent())
                .contains("/d/f")
                .containsIgnoringCase("/d/a%01%1bb");
    }

    @Test
    void aListingCoversOneFolderAtMost() throws Exception {
        assertThat(dav.status("PROPFIND", "/", "Depth", "infinity")).isEqualTo(403);
        assertThat(dav.status("PROPFIND", "/", "Depth", "many")).isEqualTo(400);
        assertThat(dav.send(
                                "PROPFIND",
                                "/",
                                "<propfind xmlns='DAV:'><propname/></propfind>".getBytes(UTF_8),
                                "Depth",
                                "1")
                        .body())
                .contains(">/d/<", "getlastmodified")
                .doesNotContain("/d/f");
    }

    private String lock(String path, String timeout) throws Exception {
        return dav.send("LOCK", path, LOCK, "Timeout", timeout)
                .headers()
                .firstValue("Lock-Token")
                .orElseThrow();
    }

    /** Returns once storage holds part of the body, which also shows that the server does not gather it in memory. */
    private Socket halfAnUpload(String path, String framing) throws Exception {
        Socket socket = dav.beginSignedIn("PUT " + path, framing);
        if (framing.endsWith("chunked")) {
            socket.getOutputStream().write((Integer.toHexString(2 * LARGE) + "\r\n").getBytes(UTF_8));
        }
        socket.getOutputStream().write(bytes(LARGE));
        await(() -> {
            try (var stored = Files.walk(vault.dir)) {
                return stored.anyMatch(file -> file.toFile().length() > VaultFileSystem.BATCH_BYTES);
            }
        });
        return socket;
    }

    /** Without folders, since an emptied shard of {@code d/} stays. */
    private static Map<String, String> files(Path dir) throws IOException {
        Map<String, String> files = snapshot(dir);
        files.values().removeIf("folder"::equals);
        return files;
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }
}
