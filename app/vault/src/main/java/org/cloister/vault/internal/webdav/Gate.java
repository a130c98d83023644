package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_GATEWAY;
import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.servlet.Filter;
import javax.servlet.FilterChain;
import javax.servlet.ServletException;
import javax.servlet.ServletRequest;
import javax.servlet.ServletResponse;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletRequestWrapper;
import javax.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;

/** Lets a request through only if it names this server, has its credentials, and has plain paths below the root. */
final class Gate implements Filter {
    private static final String DESTINATION = "Destination";
    /** In a path that is still encoded: an empty, {@code .} or {@code ..} segment, or a slash or NUL in a name. */
    private static final Pattern NOT_PLAIN = Pattern.compile("(?i)//|/(\\.|%2e){1,2}(/|$)|%2f|%00");

    private final Credentials credentials;

    Gate(Credentials credentials) {
        this.credentials = credentials;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletResponse http = (HttpServletResponse) response;
        http.setHeader("Cache-Control", "no-store");
        http.setHeader("X-Content-Type-Options", "nosniff");
        try {
            chain.doFilter(admit((HttpServletRequest) request), response);
        } catch (Refusal refusal) {
            refusal.send(http);
        }
    }

    private HttpServletRequest admit(HttpServletRequest request) throws Refusal {
        // A web page can make a browser send requests here, but only under the page's own host name.
        if (!isThisServer(request.getHeader("Host"), request)) {
            throw new Refusal(SC_FORBIDDEN, "This server answers only as 127.0.0.1 or localhost, with its port.");
        } else if (!credentials.areIn(request.getHeader("Authorization"))) {
            throw new Refusal(SC_UNAUTHORIZED, "Use the name and password in the URL that this mount printed.")
                    .with("WWW-Authenticate", "Basic realm=\"Cloister\"");
        }
        plainPath(request.getRequestURI(), request);
        if (!request.getMethod().equals("COPY") && !request.getMethod().equals("MOVE")) {
            return request;
        }
        // Some clients repeat the credentials in the destination, which the servlet would take for another server.
        String destination = plainPath(request.getHeader(DESTINATION), request);
        return new HttpServletRequestWrapper(request) {
            @Override
            public @Nullable String getHeader(String name) {
                return name.equalsIgnoreCase(DESTINATION) ? destination : super.getHeader(name);
            }
        };
    }

    private static String plainPath(@Nullable String reference, HttpServletRequest request) throws Refusal {
        if (reference == null) {
            throw new Refusal(SC_BAD_REQUEST, "COPY and MOVE need a Destination.");
        }
        URI uri;
        try {
            uri = new URI(reference);
        } catch (URISyntaxException e) {
            throw new Refusal(SC_BAD_REQUEST, "A path is not a valid URL. Percent-encode its names.");
        }
        if ((uri.isAbsolute() || uri.getRawAuthority() != null)
                && !("http".equalsIgnoreCase(uri.getScheme())
                        && isThisServer(uri.getHost() + ":" + (uri.getPort() < 0 ? 80 : uri.getPort()), request))) {
            throw new Refusal(SC_BAD_GATEWAY, "The destination is not in this vault.");
        }
        String path = uri.getRawPath();
        if (!path.startsWith("/")
                || uri.getRawFragment() != null
                || NOT_PLAIN.matcher(path).find()) {
            throw new Refusal(SC_BAD_REQUEST, "A path must lead from the vault's root by names alone.");
        }
        return path;
    }

    private static boolean isThisServer(@Nullable String authority, HttpServletRequest request) {
        if (authority == null) {
            return false;
        }
        String named = authority.toLowerCase(Locale.ROOT) + (authority.contains(":") ? "" : ":80");
        String port = ":" + request.getLocalPort();
        return named.equals(WebDavServer.HOST + port) || named.equals("localhost" + port);
    }
}
