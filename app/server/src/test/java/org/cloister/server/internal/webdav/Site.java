package org.cloister.server.internal.webdav;

import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cloister.crypto.TestEngines;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.usecase.Certificates;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.Workspaces;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.acl.Office;

/** An {@link Office} with certificates, and the servers and clients that a test starts. Ada's profile is the server's. */
final class Site implements Closeable {
    static final Duration YEAR = Duration.ofDays(365);

    final Story story;
    final Certificates certificates;
    final Credential serverCredential;
    final AccessControl rights;
    final List<String> told = new CopyOnWriteArrayList<>();
    /** How far the servers' clock is ahead. */
    volatile Duration ahead = Duration.ZERO;

    private final Office office;
    private final Deque<Closeable> open = new ArrayDeque<>();

    Site(Path root) throws IOException {
        office = new Office(root, false);
        keep(office::close);
        story = office.story;
        rights = office.acl;
        certificates = story.view().certificates();
        serverCredential = certificates.issueToServer(List.of("localhost", "127.0.0.1"), YEAR);
    }

    static ServerOptions usual() throws IOException {
        return ServerOptions.listeningOn("127.0.0.1:0");
    }

    /** Ends {@link #rights}: a protected vault has one writer. */
    void protect() throws IOException {
        office.served.close();
        story.ada.workspace.protecting().protect(story.vault, Story.password(), null, null);
    }

    FileServer serve() throws IOException {
        return serve(story.ada, Intent.WRITE_WHEN_POSSIBLE, usual());
    }

    /** Starts from nothing but what the person's profile has on disk. */
    FileServer serve(Story.Person host, Intent intent, ServerOptions options) throws IOException {
        Workspace workspace = Workspaces.quick(
                host.workspace.home(),
                TestEngines.USUAL,
                host,
                () -> Instant.now().plus(ahead));
        keep(workspace::close);
        OpenVault vault = keep(workspace.vaults().open(story.vault, null, null, intent));
        return keep(FileServer.start(vault, workspace.teams().select(null), serverCredential, options, told::add));
    }

    Credential issue(String name) throws IOException {
        return certificates.issueToClient(addresses(name).getFirst(), YEAR);
    }

    Client client(FileServer server, String name) throws IOException {
        return client(server, issue(name));
    }

    Client client(FileServer server, Credential credential) throws IOException {
        return keep(new Client(server.uri(), credential.sslContext()));
    }

    @Override
    public void close() throws IOException {
        for (Closeable each : open) {
            each.close();
        }
    }

    private <T extends Closeable> T keep(T closeable) {
        open.push(closeable);
        return closeable;
    }
}
