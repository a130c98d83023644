package org.cloister.server.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** No request reaches beyond its user's rights, or tells of what lies there. Each test has a folder of its own. */
@Timeout(120)
class RightsTest {
    private static final String TOUCH = "<propertyupdate xmlns='DAV:'><set><prop><getlastmodified>"
            + "Sat, 03 Feb 2001 04:05:06 GMT</getlastmodified></prop></set></propertyupdate>";
    private static final String ASK = "<propfind xmlns='DAV:' xmlns:c='urn:cloister'>"
            + "<prop><c:right/><c:inherit/><c:permissions/></prop></propfind>";

    @TempDir
    static Path tmp;

    private static Site site;
    private static FileServer server;
    private static Client kim;
    private static Client lu;

    @BeforeAll
    static void start() throws IOException {
        site = new Site(tmp);
        server = site.serve();
        kim = site.client(server, "kim");
        lu = site.client(server, "lu");
    }

    @AfterAll
    static void stop() throws IOException {
        site.close();
    }

    @Test
    void whatIsHiddenAnswersExactlyAsWhatIsMissing() throws Exception {
        kim.status("MKCOL", "/a");
        makePrivateFolder("/a/aaaa");
        kim.put("/a/aaaa/f", "secret");
        kim.grant("/a", "<grant group='staff' right='read'/>");
        kim.set("/a", "<inherit xmlns='urn:cloister'>false</inherit>");
        lu.put("/lus", "hers");
        String tag =
                kim.send("GET", "/a/aaaa/f", "").headers().firstValue("ETag").orElseThrow();
        String token = kim.lock("/a/aaaa/f");

        assertThat(lu.list("/a/")).contains("/a/").doesNotContain("aaaa", "kim");
        for (String rest : List.of("", "/f", "/f/below")) {
            assertThat(answersAbout("/a/aaaa" + rest, tag, token))
                    .isEqualTo(answersAbout("/a/bbbb" + rest, tag, token).replace("bbbb", "aaaa"));
        }
        assertThat(kim.get("/a/aaaa/f")).isEqualTo("secret");
        assertThat(kim.list("/a/aaaa/")).doesNotContain("/lus", "below");
    }

    @Test
    void noSpellingOfAPathOrDestinationGetsAroundARight() throws Exception {
        kim.status("MKCOL", "/b");
        makePrivateFolder("/b/%C3%A9");
        kim.put("/b/%C3%A9/f", "secret");
        lu.put("/b/hers", "hers");
        for (String path : List.of(
                "/b/e%CC%81/f",
                "/b/x/../%C3%A9/f",
                "/b/%2e/%C3%A9/f",
                "//b/%C3%A9/f",
                "/b%2f%C3%A9/f",
                "/b/%C3%A9;x/f",
                "/b/%C3%A9/f?x",
                "/b\\%C3%A9\\f",
                "/../b/%C3%A9/f",
                "/b/%C3%A9/f%00")) {
            try (Wire get = lu.connect();
                    Wire move = lu.connect()) {
                assertThat(get.head("GET " + path).status()).as(path).isIn(400, 404);
                assertThat(move.head("MOVE /b/hers", "Destination: " + path).status())
                        .as(path)
                        .isIn(400, 403, 409, 502);
            }
        }
        assertThat(lu.status("COPY", "/b", "Destination", "/b-copy")).isEqualTo(201);
        assertThat(lu.list("/b-copy/")).contains("hers").doesNotContainIgnoringCase("%C3%A9");
        assertThat(lu.status("DELETE", "/b")).isEqualTo(403);
        assertThat(lu.status("MOVE", "/b-copy", "Destination", "/b")).isEqualTo(403);
        assertThat(kim.get("/b/%C3%A9/f")).isEqualTo("secret");
    }

    @Test
    void noBodyMayDeclareAnEntity() throws Exception {
        Path outside = Files.writeString(tmp.resolve("outside"), "marker");
        for (String entity : List.of("SYSTEM '" + outside.toUri() + "'", "'marker'")) {
            String body =
                    "<!DOCTYPE lockinfo [<!ENTITY e " + entity + ">]>" + Client.LOCK.replace("private note", "&e;");
            HttpResponse<String> answer = kim.send("LOCK", "/entity", body);
            assertThat(answer.statusCode()).isEqualTo(400);
            assertThat(answer.body()).contains("DOCTYPE").doesNotContain("marker");
        }
    }

    @Test
    void ownersReadAndChangePermissionsWhichCountAtOnce() throws Exception {
        makePrivateFolder("/c");
        kim.put("/c/f", "text");
        try (Wire open = lu.connect()) {
            assertThat(open.head("GET /c/f").status()).isEqualTo(404);
            assertThat(kim.grant("/c", "<grant person='Lu@example.org' right='read'/>"))
                    .isEqualTo(207);
            assertThat(open.head("GET /c/f").status()).isEqualTo(200);
            assertThat(lu.put("/c/f", "new")).isEqualTo(403);
            assertThat(lu.grant("/c", "<grant person='lu@example.org' right='own'/>"))
                    .isEqualTo(403);
            assertThat(lu.send("PROPFIND", "/c/f", ASK).body())
                    .contains(">read<")
                    .doesNotContain("kim", "grant");
            assertThat(kim.send("PROPFIND", "/c/f", ASK).body())
                    .contains(">own<", ">true<", "creator=\"kim@example.org\"")
                    .contains("<grant inherited=\"true\" person=\"lu@example.org\" right=\"read\"/>");

            assertThat(kim.grant("/c", "<grant person='lu@example.org' right='none'/>"))
                    .isEqualTo(207);
            assertThat(open.head("GET /c/f").status()).isEqualTo(404);
        }
        assertThat(kim.grant("/c", "<grant group='staff' right='all'/>")).isEqualTo(400);
        assertThat(kim.grant("/c", "<grant group='nobody' right='read'/>")).isEqualTo(403);
    }

    @Test
    void leavingAGroupCountsOnAnOpenConnection() throws Exception {
        site.story.admit().createGroup("project", addresses("lu"));
        makePrivateFolder("/d");
        kim.grant("/d", "<grant group='project' right='read'/>");
        try (Wire open = lu.connect()) {
            assertThat(open.head("GET /d").status()).isEqualTo(200);
            site.story.administer().removeFromGroup("project", addresses("lu"));
            assertThat(open.head("GET /d").status()).isEqualTo(404);
        }
    }

    @Test
    void aLockBelongsToItsUserAndEndsWithTheirRight() throws Exception {
        makePrivateFolder("/e");
        kim.grant("/e", "<grant person='lu@example.org' right='write'/>");
        kim.put("/e/f", "old");
        String token = lu.lock("/e/f");

        assertThat(kim.list("/e/")).contains("lu@example.org").doesNotContain("opaquelocktoken", "private note");
        assertThat(lu.list("/e/")).contains("opaquelocktoken", "private note");
        assertThat(kim.put("/e/f", "new")).isEqualTo(423);
        assertThat(kim.put("/e/f", "new", "If", "(" + token + ")")).isEqualTo(412);
        assertThat(kim.put("/e/f", "new", "If", "(" + token + ") (Not <DAV:no-lock>)"))
                .isEqualTo(423);
        assertThat(kim.status("LOCK", "/e/f", "If", "(" + token + ")")).isEqualTo(412);
        assertThat(kim.status("UNLOCK", "/e/f", "Lock-Token", token)).isEqualTo(409);
        assertThat(lu.put("/e/f", "hers", "If", "(" + token + ")")).isEqualTo(204);

        assertThat(kim.grant("/e", "<grant person='lu@example.org' right='read'/>"))
                .isEqualTo(207);
        assertThat(kim.put("/e/f", "new")).isEqualTo(204);
    }

    @Test
    void aLockNeitherMeetsNorBindsWhatItsHolderCannotSee() throws Exception {
        kim.status("MKCOL", "/f");
        makePrivateFolder("/f/private");
        kim.lock("/f/private/locked");

        lu.lock("/f");

        assertThat(kim.put("/f/shared", "x")).isEqualTo(423);
        assertThat(kim.put("/f/private/new", "x")).isEqualTo(201);
    }

    @Test
    void anUploadOverAVersionThatWasReplacedMeanwhileIsRefused() throws Exception {
        kim.put("/g", "one");
        String tag = lu.send("GET", "/g", "").headers().firstValue("ETag").orElseThrow();
        assertThat(lu.status("GET", "/g", "If-None-Match", tag)).isEqualTo(304);
        try (Wire slow = lu.connect()) {
            assertThat(slow.head("PUT /g", "If-Match: " + tag, "Content-Length: 3", "Expect: 100-continue")
                            .status())
                    .isEqualTo(100);
            assertThat(kim.put("/g", "two", "If-Match", tag)).isEqualTo(204);
            assertThat(slow.write("old").status()).isEqualTo(412);
        }
        assertThat(lu.get("/g")).isEqualTo("two");
    }

    @Test
    void aChangeOfWhatIsNewerThanTheClientAllowsIsRefused() throws Exception {
        kim.put("/h", "old");
        kim.send("PROPPATCH", "/h", TOUCH);
        assertThat(lu.put("/h", "new", "If-Unmodified-Since", "Sat, 03 Feb 2001 04:05:05 GMT"))
                .isEqualTo(412);
        assertThat(lu.put("/h", "new", "If-Unmodified-Since", "Sat, 03 Feb 2001 04:05:06 GMT"))
                .isEqualTo(204);
    }

    @Test
    void aDestinationIsNeverReadAsAnotherName() throws Exception {
        kim.put("/i", "x");
        for (String name : List.of("/%ff", "/%c0%af", "/%c3", "/caf\u00c3\u00a9")) {
            try (Wire wire = kim.connect()) {
                assertThat(wire.head("MOVE /i", "Destination: " + name).status())
                        .as(name)
                        .isEqualTo(400);
            }
        }
        assertThat(kim.status("MOVE", "/i", "Destination", "/%EF%BF%BD")).isEqualTo(201);
    }

    @Test
    void anUploadThatLosesItsFolderIsToldNothingOfTheHost() throws Exception {
        kim.status("MKCOL", "/j");
        try (Wire slow = lu.connect()) {
            slow.head("PUT /j/f", "Content-Length: 1", "Expect: 100-continue", "Connection: close");
            assertThat(slow.status()).isEqualTo(100);
            assertThat(kim.status("DELETE", "/j")).isEqualTo(204);
            assertThat(kim.status("MKCOL", "/j")).isEqualTo(201);
            assertThat(slow.write("x").socket().getInputStream())
                    .asString(UTF_8)
                    .startsWith("HTTP/1.1 409")
                    .doesNotContain(tmp.toString());
        }
    }

    /** All that Lu can learn of a path, by every method and condition. */
    private static String answersAbout(String path, String tag, String token) throws Exception {
        StringBuilder all = new StringBuilder();
        for (String method : List.of("OPTIONS", "GET", "HEAD", "PROPFIND", "PUT", "MKCOL", "DELETE", "COPY", "MOVE")) {
            note(all, lu.send(method, path, "", "Depth", "0", "Destination", "/elsewhere"));
            note(all, lu.send(method, path, "", "Depth", "0", "Destination", "/elsewhere", "If-Match", tag));
        }
        note(all, lu.send("PROPFIND", path, ASK, "Depth", "0"));
        note(all, lu.send("PROPPATCH", path, TOUCH));
        note(all, lu.send("LOCK", path, Client.LOCK));
        note(all, lu.send("UNLOCK", path, "", "Lock-Token", token));
        note(all, lu.send("COPY", "/lus", "", "Destination", path, "Overwrite", "F"));
        note(all, lu.send("MOVE", "/lus", "", "Destination", path));
        note(all, lu.send("GET", "/lus", "", "If", "<" + path + "> ([" + tag + "]) (" + token + ")"));
        return all.toString();
    }

    private static void note(StringBuilder all, HttpResponse<String> answer) {
        all.append(answer.request().method() + " " + answer.statusCode() + " " + answer.body() + "\n");
    }

    private static void makePrivateFolder(String path) throws Exception {
        assertThat(kim.status("MKCOL", path)).isEqualTo(201);
        assertThat(kim.set(path, "<inherit xmlns='urn:cloister'>false</inherit>"))
                .isEqualTo(207);
    }
}
