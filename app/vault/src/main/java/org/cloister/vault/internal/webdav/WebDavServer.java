package org.cloister.vault.internal.webdav;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** One vault over WebDAV, on loopback, for whoever has this server's {@link #uri}. See {@code docs/webdav.md}. */
public final class WebDavServer implements Closeable {
    static final String HOST = "127.0.0.1";

    private final Server jetty = new Server();
    private final Credentials credentials = new Credentials();
    private final MountServlet servlet;
    private final int port;

    private WebDavServer(VaultFileSystem vault, int wantedPort) throws IOException {
        ServerConnector connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(Jetty.configuration()));
        connector.setHost(HOST);
        connector.setPort(wantedPort);
        servlet = new MountServlet(vault, credentials);
        Jetty.start(connector, servlet);
        port = connector.getLocalPort();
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
        return new WebDavServer(vault, port);
    }

    /** {@code http://USER:PASSWORD@127.0.0.1:PORT/}. It is a secret: it opens the vault until {@link #close}. */
    public URI uri() {
        return URI.create("http://" + credentials.userInfo() + "@" + HOST + ":" + port + "/");
    }

    /** The paths that a request is working on or a client has locked, sorted. */
    public List<String> openPaths() {
        return servlet.openPaths();
    }

    /** Cuts off running requests. An unfinished upload leaves the old version. */
    @Override
    public void close() throws IOException {
        Jetty.stop(jetty);
    }
}
