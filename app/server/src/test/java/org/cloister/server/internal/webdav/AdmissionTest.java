package org.cloister.server.internal.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.Workspaces;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whose certificates count, and until when. */
@Timeout(120)
class AdmissionTest {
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
    void noCertificateAForeignOneAndAnExpiredOneEndInTheHandshake() throws Exception {
        Story.Person stranger = story.person("stranger", TestEngines.USUAL);
        Credential foreign = stranger.workspace
                .teams()
                .create(tmp.resolve("other"), "Acme", null, true)
                .certificates()
                .issueToClient(addresses("kim").getFirst(), Site.YEAR);
        for (Path record : Story.filesIn(tmp.resolve("other/tls"))) {
            Files.copy(record, story.team.resolve("tls").resolve(record.getFileName())); // Storage vouches for it (R5).
        }
        Credential expired;
        try (Workspace lastWeek = Workspaces.quick(
                story.admin.workspace.home(),
                EngineKind.JVM,
                story.admin,
                () -> Instant.now().minus(Duration.ofDays(7)))) {
            expired = lastWeek.teams()
                    .select(null)
                    .certificates()
                    .issueToClient(addresses("kim").getFirst(), Duration.ofDays(1));
        }
        FileServer server = site.serve();
        Credential good = site.issue("kim");

        for (SSLContext refused : List.of(
                anonymous(good),
                foreign.sslContext(List.of(good.authority())),
                expired.sslContext(),
                site.serverCredential.sslContext())) {
            try (Client client = new Client(server.uri(), refused);
                    Wire wire = client.connect()) {
                assertThatThrownBy(() -> wire.head("OPTIONS /").status()).isInstanceOf(IOException.class);
            }
        }
        try (Wire old = site.client(server, good).connect()) {
            old.socket().setEnabledProtocols(new String[] {"TLSv1.2"});
            assertThatThrownBy(old.socket()::startHandshake).isInstanceOf(SSLHandshakeException.class);
        }
        assertThat(site.client(server, good).status("OPTIONS", "/")).isEqualTo(200);
    }

    @Test
    void revocationRemovalResetAndExpiryEndAnOpenConnectionsNextRequest() throws Exception {
        FileServer server = site.serve();
        Credential phone = site.issue("kim");
        Credential laptop = site.issue("kim");
        Credential guest = site.issue("guest");
        Credential lu = site.issue("lu");

        assertEndedBy(server, phone, "revoked", () -> site.certificates.revoke(phone.serial()));
        assertEndedBy(server, laptop, "void", () -> story.administer().reset(addresses("kim")));
        assertEndedBy(server, guest, "void", () -> story.administer().remove(addresses("guest")));
        assertThat(site.client(server, "kim").put("/after-the-reset", "x")).isEqualTo(201);
        assertEndedBy(server, lu, "expired", () -> site.ahead = Site.YEAR.plusDays(1));
    }

    @Test
    void anUploadThatOutlivesItsCertificateDoesNotShow() throws Exception {
        FileServer server = site.serve();
        try (Wire wire = site.client(server, "kim").connect()) {
            assertThat(wire.head("PUT /late", "Content-Length: 1", "Expect: 100-continue")
                            .status())
                    .isEqualTo(100);
            site.certificates.revoke("Kim@example.org");
            assertThat(wire.write("x").status()).isEqualTo(403);
        }
        assertThat(site.client(server, "lu").status("GET", "/late")).isEqualTo(404);
    }

    @Test
    void aListingThatWasAskedForSlowlyEndsWithTheCertificate() throws Exception {
        String body = "<propfind xmlns='DAV:'><allprop/></propfind>";
        try (Wire wire = site.client(site.serve(), "kim").connect()) {
            wire.head("PROPFIND /", "Depth: 1", "Content-Length: " + body.length(), "Expect: 100-continue");
            assertThat(wire.status()).isEqualTo(100);
            site.certificates.revoke("kim@example.org");
            assertThat(wire.write(body).status()).isEqualTo(403);
        }
    }

    @Test
    void storageCannotUndoARevocationOrARemovalThatTheServerHasSeen() throws Exception {
        Credential kim = site.issue("kim");
        Credential lu = site.issue("lu");
        FileServer first = site.serve();
        Story.Step revocation = story.withhold(story.team, () -> {
            site.certificates.revoke(kim.serial());
            assertThat(statusOf(first, kim)).isEqualTo(403);
        });
        assertThat(statusOf(first, kim)).isEqualTo(403);
        assertThat(statusOf(site.serve(), kim)).isEqualTo(403);
        assertThat(statusOf(first, lu)).isEqualTo(200);
        revocation.run();

        story.withhold(story.team, () -> {
            story.administer().remove(addresses("lu"));
            assertThat(statusOf(first, lu)).isEqualTo(403);
        });
        assertThat(statusOf(first, lu)).isIn(403, 503);
        assertThat(statusOf(site.serve(), lu)).isIn(403, 503);
    }

    @Test
    void aCertificateCountsOnlyOnceItsRecordHasArrived() throws Exception {
        Credential[] kim = new Credential[1];
        Story.Step arrival = story.withhold(story.team, () -> kim[0] = site.issue("kim"));
        FileServer server = site.serve();
        assertThat(statusOf(server, kim[0])).isEqualTo(403);
        arrival.run();
        assertThat(statusOf(server, kim[0])).isEqualTo(200);
    }

    @Test
    void aServerDoesNotStartOnAPersonsCertificateAnotherKeyOrARevokedOne() throws Exception {
        try (OpenVault vault = story.admin.openAsOwner(Intent.READ)) {
            assertThatThrownBy(() -> FileServer.start(vault, story.view(), site.issue("kim"), Site.usual(), _ -> {}))
                    .hasMessageContaining("not a server's");
            Credential own = site.serverCredential;
            Credential mixed = new Credential(site.issue("lu").key(), own.certificate(), own.authority());
            assertThatThrownBy(() -> FileServer.start(vault, story.view(), mixed, Site.usual(), _ -> {}))
                    .hasMessageContaining("do not fit together");
        }
        site.certificates.revoke("localhost");
        assertThatThrownBy(site::serve).hasMessageContaining("revoked");
    }

    private void assertEndedBy(FileServer server, Credential credential, String why, Story.Step end) throws Exception {
        Client client = site.client(server, credential);
        try (Wire open = client.connect()) {
            assertThat(open.head("GET /").status()).isEqualTo(200);
            end.run();
            assertThat(open.head("GET /").status()).isEqualTo(403);
        }
        assertThat(client.get("/")).contains(why);
    }

    /** Of a request that needs no right. */
    private int statusOf(FileServer server, Credential credential) throws IOException {
        try (Wire wire = site.client(server, credential).connect()) {
            return wire.head("OPTIONS /").status();
        }
    }

    private static SSLContext anonymous(Credential sameTrust) throws Exception {
        KeyStore anchors = KeyStore.getInstance("PKCS12");
        anchors.load(null, null);
        anchors.setCertificateEntry("team", sameTrust.authority());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(anchors);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
