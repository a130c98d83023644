package org.cloister.vault.internal.webdav;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import javax.servlet.DispatcherType;
import javax.servlet.Filter;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.webdav.core.filters.MacChunkedPutCompatibilityFilter;
import org.cryptomator.webdav.core.filters.MkcolComplianceFilter;
import org.cryptomator.webdav.core.filters.UnicodeResourcePathNormalizationFilter;
import org.eclipse.jetty.ee8.servlet.FilterHolder;
import org.eclipse.jetty.ee8.servlet.ServletContextHandler;
import org.eclipse.jetty.ee8.servlet.ServletHolder;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * One vault over WebDAV, on loopback, for whoever has this server's {@link #uri}. See {@code docs/webdav.md}.
 *
 * <p>The libraries underneath log cleartext names through SLF4J, so a program that uses this must bind SLF4J to nothing.
 */
public final class WebDavServer implements Closeable {
    static final String HOST = "127.0.0.1";

    private static final Duration STALLED = Duration.ofMinutes(5);
    /** A name may hold {@code %}, a backslash or a control character. {@link Gate} checks each segment itself. */
    private static final UriCompliance ANY_NAME = UriCompliance.DEFAULT.with(
            "ANY_NAME",
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS);

    private final Server jetty = new Server();
    private final Credentials credentials = new Credentials();
    private final Activity activity = new Activity();
    private final int port;

    private WebDavServer(VaultFileSystem vault, int port) throws IOException {
        this.port = listen(port);
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(new ServletHolder(new VaultServlet(vault, activity)), "/*");
        for (Filter filter : List.of(
                new Gate(credentials),
                new UnicodeResourcePathNormalizationFilter(),
                new MkcolComplianceFilter(),
                new MacChunkedPutCompatibilityFilter())) {
            context.addFilter(new FilterHolder(filter), "/*", EnumSet.of(DispatcherType.REQUEST));
        }
        jetty.setHandler(context);
    }

    /**
     * Returns once it answers. The vault stays the caller's to close, after the server.
     *
     * @param root the root of a {@link VaultFileSystem}
     * @param port 0 for any that is free
     */
    public static WebDavServer start(Path root, int port) throws IOException {
        if (!(root.getFileSystem() instanceof VaultFileSystem vault) || !root.equals(vault.getPath("/"))) {
            throw new IllegalArgumentException("not the root of a vault");
        } else if (port < 0 || port > 0xffff) {
            throw CloisterException.invalidInput("A port is a number up to 65535, or 0 for any that is free.");
        }
        WebDavServer server = new WebDavServer(vault, port);
        try {
            server.jetty.start();
        } catch (Exception e) {
            server.close();
            throw new IOException("The WebDAV server did not start: " + e.getMessage(), e);
        }
        return server;
    }

    /** {@code http://USER:PASSWORD@127.0.0.1:PORT/}. It is a secret: it opens the vault until {@link #close}. */
    public URI uri() {
        return URI.create("http://" + credentials.userInfo() + "@" + HOST + ":" + port + "/");
    }

    /** The paths that a request is working on or a client has locked, sorted. */
    public List<String> openPaths() {
        return activity.openPaths();
    }

    /** Cuts off running requests. An unfinished upload leaves the old version. */
    @Override
    public void close() throws IOException {
        try {
            jetty.stop();
        } catch (Exception e) {
            throw new IOException("The WebDAV server did not stop: " + e.getMessage(), e);
        }
    }

    private int listen(int wanted) throws IOException {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setUriCompliance(ANY_NAME);
        ServerConnector connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(HOST);
        connector.setPort(wanted);
        connector.setIdleTimeout(STALLED.toMillis());
        jetty.addConnector(connector);
        try {
            connector.open();
        } catch (IOException e) {
            throw new IOException("Port " + wanted + " is in use or not allowed. Choose another, or 0 for any.", e);
        }
        return connector.getLocalPort();
    }
}
