package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** Gives the whole vault to a request that names this server and has its credentials. */
@SuppressWarnings("serial") // Jetty never serializes a servlet.
final class MountServlet extends HttpServlet {
    private final VaultFileSystem vault;
    private final Credentials credentials;
    private final Dav dav = new Dav(Long.MAX_VALUE);
    private final List<String> running = new CopyOnWriteArrayList<>();

    MountServlet(VaultFileSystem vault, Credentials credentials) {
        this.vault = vault;
        this.credentials = credentials;
    }

    List<String> openPaths() {
        return Stream.concat(running.stream(), dav.lockedPaths().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            admit(request);
            String path = Urls.pathOf(request.getRequestURI(), request);
            running.add(path);
            try {
                dav.serve(new WholeVault(vault), request, response);
            } finally {
                running.remove(path);
            }
        } catch (IOException | RuntimeException e) {
            Refusal.of(e).send(response);
        }
    }

    private void admit(HttpServletRequest request) throws IOException {
        // A web page can make a browser send requests here, but only under the page's own host name.
        if (!namesThisServer(request)) {
            throw new Refusal(SC_FORBIDDEN, "This server answers only as 127.0.0.1 or localhost, with its port.");
        } else if (!credentials.areIn(request.getHeader("Authorization"), request.getMethod())) {
            throw credentials.challenge();
        } else if (Dav.writes(request)) {
            try {
                vault.checkWritable();
            } catch (CloisterException e) {
                throw vault.isReadOnly() ? new Refusal(SC_FORBIDDEN, e.getMessage()) : e;
            }
        }
    }

    private static boolean namesThisServer(HttpServletRequest request) {
        String host = String.valueOf(request.getHeader("Host")).toLowerCase(Locale.ROOT);
        String named = host.contains(":") ? host : host + ":80";
        String port = ":" + request.getLocalPort();
        return named.equals(WebDavServer.HOST + port) || named.equals("localhost" + port);
    }
}
