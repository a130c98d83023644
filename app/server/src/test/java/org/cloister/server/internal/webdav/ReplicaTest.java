package org.cloister.server.internal.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.Office;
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

    @Test
    void aProtectedVaultIsServedAndReplicatedAndARollbackIsAnError() throws Exception {
        site.protect();
        ServerOptions usual = Site.usual();
        ServerOptions deduplicating =
                new ServerOptions(usual.listen(), true, usual.maxUploadBytes(), usual.patience(), false);
        Client writer = site.client(site.serve(story.ada, Intent.WRITE, deduplicating), "kim");
        Client reader = site.client(site.serve(story.ben, Intent.READ, usual), "max");
        assertThat(writer.status("MKCOL", "/d")).isEqualTo(201);
        assertThat(writer.put("/d/f", "one")).isEqualTo(201);
        assertThat(writer.status("COPY", "/d/f", "Destination", "/d/g")).isEqualTo(201);
        assertThat(reader.status("GET", "/d/f")).isEqualTo(404);
        writer.grant("/d", "<grant person='max@example.org' right='read'/>");
        assertThat(reader.get("/d/g")).isEqualTo("one");

        try (ExecutorService other = Executors.newSingleThreadExecutor()) {
            Future<?> writes = other.submit(() -> {
                for (int version = 0; version < 20; version++) {
                    assertThat(writer.put("/d/f", "version " + version)).isEqualTo(204);
                }
                return null;
            });
            while (!writes.isDone()) {
                assertThat(reader.get("/d/f")).as("%s", site.told).matches("one|version \\d+");
            }
            writes.get();
        }
        assertThat(reader.get("/d/f")).isEqualTo("version 19");

        Map<Path, byte[]> granted = new HashMap<>();
        for (Path stored : Story.filesIn(story.vault)) {
            granted.put(stored, Files.readAllBytes(stored));
        }
        writer.grant("/d", "<grant person='max@example.org' right='none'/>");
        assertThat(reader.status("GET", "/d/f")).isEqualTo(404);
        for (Map.Entry<Path, byte[]> old : granted.entrySet()) {
            Files.write(old.getKey(), old.getValue());
        }
        assertThat(reader.status("GET", "/d/f")).isIn(500, 503);
    }

    /** R12, also for an upload that began before the removal. */
    @Test
    void aRemovedMemberCannotReadWhatTheServerWritesAndTheirReplicaEnds() throws Exception {
        Client kim = site.client(site.serve(), "kim");
        FileServer replica = site.serve(story.ben, Intent.READ, Site.usual());
        kim.put("/before", "old");
        try (var kept = story.ben.open(Intent.READ);
                Wire slow = kim.connect()) {
            assertThat(slow.head("PUT /during", "Content-Length: 3", "Expect: 100-continue")
                            .status())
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
        assertThat(kim.send("GET", "/report", "").body())
                .contains("The server's storage")
                .doesNotContain("report");
        assertThat(site.told).anyMatch(notice -> notice.contains("/report"));
    }
}
