package org.cloister.vault.internal.webdav;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import javax.servlet.DispatcherType;
import javax.servlet.Servlet;
import org.cryptomator.webdav.core.filters.MacChunkedPutCompatibilityFilter;
import org.eclipse.jetty.ee8.servlet.FilterHolder;
import org.eclipse.jetty.ee8.servlet.ServletContextHandler;
import org.eclipse.jetty.ee8.servlet.ServletHolder;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * Sets Jetty up for a servlet that speaks WebDAV. Jetty logs cleartext names through SLF4J, so a program that uses this
 * must bind SLF4J to nothing.
 */
public final class Jetty {
    private static final Duration STALLED = Duration.ofMinutes(5);
    /** A name may hold {@code %}, a backslash or a control character. {@link Urls} checks each segment itself. */
    private static final UriCompliance ANY_NAME = UriCompliance.DEFAULT.with(
            "ANY_NAME",
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS);

    private Jetty() {}

    public static HttpConfiguration configuration() {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setUriCompliance(ANY_NAME);
        return http;
    }

    /** Returns once the connector's server answers. */
    public static void start(ServerConnector connector, Servlet servlet) throws IOException {
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(new ServletHolder(servlet), "/*");
        context.addFilter(
                new FilterHolder(new MacChunkedPutCompatibilityFilter()), "/*", EnumSet.of(DispatcherType.REQUEST));
        Server server = connector.getServer();
        server.setHandler(context);
        server.addConnector(connector);
        connector.setIdleTimeout(STALLED.toMillis());
        try {
            connector.open();
        } catch (IOException e) {
            throw new IOException(
                    "Port " + connector.getPort() + " of " + connector.getHost()
                            + " is in use or not allowed. Choose another, or 0 for any.",
                    e);
        }
        try {
            server.start();
        } catch (Exception e) {
            stop(server);
            throw new IOException("The WebDAV server did not start: " + e.getMessage(), e);
        }
    }

    /** Cuts off running requests. An unfinished upload leaves the old version. */
    public static void stop(Server server) throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException("The WebDAV server did not stop: " + e.getMessage(), e);
        }
    }
}
