package org.cloister.server.internal.webdav;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.certificates.Doorkeeper;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.webdav.Dav;
import org.cloister.vault.internal.webdav.Jetty;
import org.eclipse.jetty.server.ServerConnector;

/** One vault over WebDAV and mutual TLS, for all who have a certificate of its team's. See {@code docs/server.md}. */
public final class FileServer implements Closeable {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);
    private static final Duration BETWEEN_COLLECTIONS = Duration.ofMinutes(10);

    private interface Chore {
        void run() throws IOException;
    }

    private final ServerConnector connector;
    private final Notices notices;
    private final URI uri;
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(3);
    private final BlockingQueue<CloisterException> loss = new ArrayBlockingQueue<>(1);

    private FileServer(ServerConnector connector, Notices notices) {
        this.connector = connector;
        this.notices = notices;
        try {
            this.uri = new URI("https", null, connector.getHost(), connector.getLocalPort(), "/", null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException("an IP address is a host", e);
        }
    }

    /**
     * Returns once it answers. The vault stays the caller's to close, after the server. One that was opened for reading
     * makes a replica.
     *
     * @param operator hears of failures that users are not told in full, from any thread
     */
    public static FileServer start(
            OpenVault vault, TeamView team, Credential own, ServerOptions options, Consumer<String> operator)
            throws IOException {
        if (team.duties().twoPerson() && !options.allowsAuditorAlone()) {
            throw CloisterException.unsupported("In " + team.name() + " it takes two people to let anyone in, but the"
                    + " auditor alone can issue a certificate in anyone's name, and so read and write what is served."
                    + " To accept that for this vault, use --allow-auditor-alone.");
        }
        Doorkeeper doorkeeper = team.certificates().doorkeeper();
        doorkeeper.checkOwn(own.certificate(), own.authority());
        AccessControl plain = vault.accessControl(team);
        AccessControl rights = options.deduplicates() ? plain.deduplicating() : plain;
        VaultFileSystem files = (VaultFileSystem) vault.fileSystem();
        Notices notices = new Notices(operator);
        SSLContext tls = own.sslContext(doorkeeper.authorities());
        try {
            WarmUp.run(tls);
        } catch (SSLException e) {
            throw new CloisterException(
                    CloisterException.Reason.INVALID_INPUT,
                    "The server's key, certificate and authority do not fit together, or this machine's clock is behind."
                            + " Use the file as `cloister team certificate server` wrote it.",
                    e);
        }
        ServerConnector connector = MutualTls.connector(options.listen(), tls);
        Jetty.start(connector, new TeamServlet(doorkeeper, rights, files, new Dav(options.maxUploadBytes()), notices));

        FileServer server = new FileServer(connector, notices);
        Patience patience = new Patience(connector, options.patience());
        server.every(patience.interval(), patience::sweep);
        server.every(BETWEEN_LOOKS, doorkeeper::update);
        server.every(BETWEEN_LOOKS, () -> server.heed(vault.poll()));
        if (!files.isReadOnly()) {
            server.every(BETWEEN_COLLECTIONS, rights::freeUnused);
        }
        return server;
    }

    /** {@code https://ADDRESS:PORT/}, with the port that it got. */
    public URI uri() {
        return uri;
    }

    /** Waits for an interrupt. Throws sooner if the server's own member loses the vault: it must then be closed. */
    @SuppressWarnings("DoNotCallSuggester") // The wait is what it is called for.
    public void await() throws CloisterException, InterruptedException {
        throw loss.take();
    }

    /** Cuts off running requests. An unfinished upload leaves the old version. */
    @Override
    public void close() throws IOException {
        try (chores) {
            Jetty.stop(connector.getServer());
        }
    }

    private void heed(Optional<CloisterException> obstacle) {
        obstacle.filter(why -> why.reason() == CloisterException.Reason.NO_ACCESS)
                .ifPresent(loss::offer);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A chore tells of its own failure.
    private void every(Duration pause, Chore chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (IOException | RuntimeException e) {
                notices.tell(e);
            }
        };
        chores.scheduleWithFixedDelay(guarded, pause.toMillis(), pause.toMillis(), MILLISECONDS);
    }
}
