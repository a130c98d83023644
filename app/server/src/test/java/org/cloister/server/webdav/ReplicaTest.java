package org.cloister.server.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.Story;
import org.cloister.vault.Vaults.Intent;
import org.cloister.vault.acl.Office;
import org.cloister.vault.acl.Right;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Ada's profile writes, and Ben's serves the same storage for reading. */
@Timeout(120)
class ReplicaTest {
    @TempDir
    Path tmp;

    private Site site;
    private Story story;

    @BeforeEach
    void start() throws IOException {
        site = new Site(tmp);
        story = site.story;
    }

    @AfterEach
    void stop() throws IOException {
        site.close();
    }

    @Test
    void aReplicaSeesNewFilesKeysAndPermissionsAndWritesNothing() throws Exception {
        Client writer = site.client(site.serve(), "kim");
        Client reader = site.client(site.serve(story.ben, Intent.READ, Site.usual()), "max");
        writer.status("MKCOL", "/d");
        writer.put("/d/f", "one");
        assertThat(reader.status("GET", "/d/f")).isEqualTo(404);

        site.rights.setRights("/d", Map.of(Office.person("max"), Right.WRITE));
        assertThat(reader.get("/d/f")).isEqualTo("one");
        story.administer().rotateGroup("finance");
        writer.put("/d/f", "two");
        writer.put("/d/g", "new");
        List<Path> stored = Story.filesIn(story.vault);
        assertThat(reader.get("/d/f")).isEqualTo("two");
        assertThat(reader.list("/d/")).contains("/d/g");
        for (String method : List.of("PUT", "MKCOL", "LOCK", "DELETE", "COPY", "MOVE", "PROPPATCH")) {
            assertThat(reader.send(method, "/d/f", "", "Destination", "/d/h").body())
                    .isEqualTo("This server is read-only.\n");
        }
        assertThat(Story.filesIn(story.vault)).isEqualTo(stored);

        site.rights.setRights("/d", Map.of(Office.person("max"), Right.NONE));
        assertThat(reader.status("GET", "/d/f")).isEqualTo(404);
    }

    /** R12, also for an upload that began before the removal. */
    @Test
    void aRemovedMemberCannotReadWhatTheServerWritesAndTheirReplicaEnds() throws Exception {
        Client kim = site.client(site.serve(), "kim");
        FileServer replica = site.serve(story.ben, Intent.READ, Site.usual());
        kim.put("/before", "old");
        try (var kept = story.ben.open(Intent.READ);
                Wire slow = kim.connect()) {
            assertThat(slow.head("PUT /during", "Content-Length: 3", "Expect: 100-continue").status())
                    .isEqualTo(100);
            story.administer().removeFromGroup("finance", addresses("ben"));
            assertThat(slow.write("new").status()).isEqualTo(201);
            assertThat(kim.put("/after", "new")).isEqualTo(201);

            assertThat(Files.readString(kept.fileSystem().getPath("/before"))).isEqualTo("old");
            for (String path : List.of("/during", "/after")) {
                assertThatThrownBy(() -> Files.readString(kept.fileSystem().getPath(path)))
                        .isInstanceOf(CloisterException.class);
                assertThat(story.ada.read(path)).isEqualTo("new");
            }
        }
        assertThatThrownBy(replica::await).hasMessageContaining("finance");
    }

    @Test
    void damageIsToldToTheOperatorAndNamesNothingToTheUser() throws Exception {
        Client kim = site.client(site.serve(), "kim");
        kim.put("/report", "x".repeat(5000));
        for (Path stored : Story.filesIn(story.vault.resolve("d"))) {
            if (Files.size(stored) > 5000) {
                Files.write(stored, new byte[(int) Files.size(stored)]);
            }
        }
        assertThat(kim.send("GET", "/report", "").body()).contains("The server's storage").doesNotContain("report");
        assertThat(site.told).anyMatch(notice -> notice.contains("/report"));
    }
}
