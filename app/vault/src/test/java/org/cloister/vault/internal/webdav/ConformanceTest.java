package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.fs.TestVault.Mode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What RFC 4918 asks and litmus does not try, and requests as Finder and Explorer make them. */
class ConformanceTest {
    private static final String FINDER = "WebDAVFS/3.0.0 (03008000) Darwin/24.4.0 (arm64)";
    private static final String DATE = "Sat, 03 Feb 2001 04:05:06 GMT";
    private static final Instant THEN = Instant.parse("2001-02-03T04:05:06Z");

    @TempDir
    Path tmp;

    private TestVault vault;
    private Served dav;

    @BeforeEach
    void serve() throws IOException {
        vault = new TestVault(tmp, Mode.SIV_GCM);
        Files.writeString(Files.createDirectory(vault.path("d")).resolve("f"), "text");
        dav = new Served(vault.fs);
    }

    @AfterEach
    void stop() throws IOException {
        dav.close();
        vault.close();
    }

    /** Finder asks in NFD, and takes any href that is no longer than its request for the folder itself. */
    @Test
    void hrefsStartWithThePathAsItWasAskedFor() throws Exception {
        Files.createFile(Files.createDirectory(vault.path("éé")).resolve("é"));
        String answer = dav.send("PROPFIND", "/e%cc%81e%cc%81/", "Depth", "1").body();
        assertThat(all("<D:href>(.*?)<", answer)).containsExactly("/e%cc%81e%cc%81/", "/e%cc%81e%cc%81/%c3%a9");
        assertThat(all("<D:href>(.*?)<", dav.send("PROPFIND", "/", "Depth", "1").body()))
                .containsExactly("/", "/d/", "/%c3%a9%c3%a9/");
    }

    @Test
    void allpropAddsWhatIsIncluded() throws Exception {
        String answer = find("any", "<allprop/><include><quota-used-bytes/><getlastmodified/><unknown/></include>");
        assertThat(statusesIn(answer)).containsExactly("200", "404");
        assertThat(answer).containsPattern("quota-used-bytes>\\d+<").containsOnlyOnce("</D:getlastmodified>");
        assertThat(answer).doesNotContain("getetag");
    }

    @Test
    void finderIsToldNoQuota() throws Exception {
        String quota = "<prop><quota-available-bytes/><quota-used-bytes/></prop>";
        assertThat(statusesIn(find("any", quota))).containsExactly("200");
        assertThat(statusesIn(find(FINDER, quota))).containsExactly("404");
    }

    @Test
    void explorerSetsATimeAmongPropertiesThatAreDropped() throws Exception {
        String answer = patch("<set><prop xmlns:Z='urn:schemas-microsoft-com:'><Z:Win32LastModifiedTime>" + DATE
                + "</Z:Win32LastModifiedTime><Z:Win32FileAttributes>00000020</Z:Win32FileAttributes></prop></set>");
        assertThat(statusesIn(answer)).containsExactly("200");
        assertThat(modified()).isEqualTo(THEN);
    }

    @Test
    void rcloneSetsATimeInSeconds() throws Exception {
        String answer = patch("<set><prop><lastmodified>" + THEN.getEpochSecond() + "</lastmodified></prop></set>");
        assertThat(statusesIn(answer)).containsExactly("200");
        assertThat(modified()).isEqualTo(THEN);
    }

    @Test
    void aPatchWithOneRefusalChangesNothing() throws Exception {
        String time = "<set><prop><getlastmodified>" + DATE + "</getlastmodified></prop></set>";
        assertThat(statusesIn(patch(time + "<set><prop><getcontentlength>1</getcontentlength></prop></set>")))
                .containsExactly("403", "424");
        assertThat(statusesIn(patch(time + "<remove><prop><resourcetype/></prop></remove>")))
                .containsExactly("403", "424");
        assertThat(statusesIn(patch(time + "<set><prop><lastmodified>soon</lastmodified></prop></set>")))
                .containsExactly("409", "424");
        assertThat(statusesIn(patch("<remove><prop><getlastmodified/></prop></remove>")))
                .containsExactly("403");
        assertThat(modified()).isAfter(THEN);
    }

    /** Finder does not say which path the token is for. */
    @Test
    void aFolderMovesWithTheTokenOfAFileInIt() throws Exception {
        String token = lock("/d/f");
        assertThat(dav.status("MOVE", "/d/", "Destination", "/e/")).isEqualTo(423);
        assertThat(dav.status("MOVE", "/d/", "Destination", "/e/", "If", "(" + token + ")"))
                .isEqualTo(201);
    }

    @Test
    void locksInsideAFolderEndWhenItIsReplaced() throws Exception {
        Files.createDirectory(vault.path("empty"));
        for (String method : List.of("COPY", "MOVE")) {
            String shown = "</d/f> (" + lock("/d/f") + ")";
            assertThat(dav.status(method, "/empty/", "Destination", "/d/", "If", shown))
                    .isEqualTo(204);
            assertThat(dav.put("/d/f", "free")).as(method).isEqualTo(201);
        }
    }

    private String find(String client, String wish) throws Exception {
        return dav.send("PROPFIND", "/d/", xml("propfind", wish), "Depth", "0", "User-Agent", client)
                .body();
    }

    private String patch(String instructions) throws Exception {
        return dav.send("PROPPATCH", "/d/f", xml("propertyupdate", instructions))
                .body();
    }

    private String lock(String path) throws Exception {
        HttpResponse<String> answer = dav.send(
                "LOCK", path, xml("lockinfo", "<lockscope><exclusive/></lockscope><locktype><write/></locktype>"));
        return answer.headers().firstValue("Lock-Token").orElseThrow();
    }

    private Instant modified() throws IOException {
        return Files.getLastModifiedTime(vault.path("d/f")).toInstant();
    }

    private static byte[] xml(String root, String content) {
        return ("<" + root + " xmlns='DAV:'>" + content + "</" + root + ">").getBytes(UTF_8);
    }

    private static List<String> statusesIn(String answer) {
        return all("HTTP/1.1 (\\d+)", answer);
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
