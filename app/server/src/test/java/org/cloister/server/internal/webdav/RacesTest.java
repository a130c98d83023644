package org.cloister.server.internal.webdav;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import org.cloister.vault.internal.acl.RuleLock;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.acl.Office;
import org.cloister.vault.internal.usecase.acl.UserFiles;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What changes while a request waits for its turn counts for that request. Kim's changes come first, and Lu's wait. */
@Timeout(120)
class RacesTest {
    private static Site site;
    private static OpenVault vault;
    private static FileServer server;
    private static UserFiles kim;
    private static Client lu;

    @BeforeAll
    static void start(@TempDir Path tmp) throws IOException {
        site = new Site(tmp);
        vault = site.story.ada.open(Intent.WRITE);
        TeamView team = site.story.ada.workspace.teams().select(null);
        server = FileServer.start(vault, team, site.serverCredential, Site.usual(), site.told::add);
        kim = vault.accessControl(team).as(Office.address("kim"));
        lu = site.client(server, "lu");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        vault.close();
        site.close();
    }

    @Test
    void noMethodActsOnAVersionThatWasReplacedWhileItWaited() throws Exception {
        Office.put(kim, "/other", "other");
        Office.put(kim, "/file", "first");
        assertOvertaken("DELETE /file", "If-Match: TAG");
        assertOvertaken("MOVE /file", "If-Match: TAG", "Destination: /moved");
        assertOvertaken("MOVE /other", "If: </file> ([TAG])", "Destination: /file");
        assertOvertaken("COPY /other", "If: </file> ([TAG])", "Destination: /file");
        kim.makeFolder("/folder");
        assertOvertaken("COPY /folder", "If: </file> ([TAG])", "Destination: /file");
        assertThat(Office.names(kim, "/")).noneMatch(name -> name.contains("unfinished"));
    }

    @Test
    void aLockIsNotGivenUntilAWriteThatWasAllowedHasShown() throws Exception {
        Office.put(kim, "/locked", "old");
        try (Wire wire = lu.connect()) {
            try (Closeable _ = kim.exclusively()) {
                wire.head("LOCK /locked", "Content-Length: " + Client.LOCK.length())
                        .write(Client.LOCK);
                awaitWaiter();
                assertThat(lu.list("/")).doesNotContain("opaquelocktoken");
            }
            assertThat(wire.status()).isEqualTo(200);
        }
    }

    private static void assertOvertaken(String request, String... headers) throws Exception {
        String tag = '"' + kim.stat("/file").version() + '"';
        try (Wire wire = lu.connect()) {
            try (Closeable _ = kim.exclusively()) {
                wire.head(
                        request,
                        Arrays.stream(headers)
                                .map(header -> header.replace("TAG", tag))
                                .toArray(String[]::new));
                awaitWaiter();
                Office.put(kim, "/file", request);
            }
            assertThat(wire.status()).as(request).isEqualTo(412);
        }
        assertThat(Office.get(kim, "/file")).isEqualTo(request);
    }

    /** Until a thread is queued for the vault's turn to change. */
    private static void awaitWaiter() throws InterruptedException {
        while (Thread.getAllStackTraces().values().stream().noneMatch(RacesTest::isQueued)) {
            Thread.sleep(10);
        }
    }

    private static boolean isQueued(StackTraceElement[] stack) {
        return has(stack, RuleLock.class) && has(stack, ReentrantLock.class) && has(stack, TeamServlet.class);
    }

    private static boolean has(StackTraceElement[] stack, Class<?> type) {
        return Arrays.stream(stack).anyMatch(frame -> frame.getClassName().equals(type.getName()));
    }
}
