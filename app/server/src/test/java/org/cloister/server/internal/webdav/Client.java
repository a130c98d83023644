package org.cloister.server.internal.webdav;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** One user's client. Bodies have one character for each byte, and headers come as name, value, name, value. */
final class Client implements Closeable {
    static final String LOCK = "<lockinfo xmlns='DAV:'><lockscope><exclusive/></lockscope><locktype><write/></locktype>"
            + "<owner>private note</owner></lockinfo>";

    private final URI server;
    private final SSLContext tls;
    private final HttpClient http;

    Client(URI server, SSLContext tls) {
        this.server = server;
        this.tls = tls;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(tls)
                .build();
    }

    HttpResponse<String> send(String method, String path, String body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + path.substring(1)))
                .method(method, BodyPublishers.ofString(body, ISO_8859_1));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString(ISO_8859_1));
    }

    int status(String method, String path, String... headers) throws Exception {
        return send(method, path, "", headers).statusCode();
    }

    int put(String path, String text, String... headers) throws Exception {
        return send("PUT", path, text, headers).statusCode();
    }

    String get(String path) throws Exception {
        return send("GET", path, "").body();
    }

    String list(String folder) throws Exception {
        return send("PROPFIND", folder, "", "Depth", "1").body();
    }

    /** Returns the token, in its angle brackets. */
    String lock(String path) throws Exception {
        return send("LOCK", path, LOCK).headers().firstValue("Lock-Token").orElseThrow();
    }

    int grant(String path, String grants) throws Exception {
        return set(path, "<permissions xmlns='urn:cloister'>" + grants + "</permissions>");
    }

    int set(String path, String property) throws Exception {
        String body = "<propertyupdate xmlns='DAV:'><set><prop>" + property + "</prop></set></propertyupdate>";
        return send("PROPPATCH", path, body).statusCode();
    }

    /** A connection of its own, on which nothing has been said. */
    Wire connect() throws IOException {
        return new Wire((SSLSocket) tls.getSocketFactory().createSocket(server.getHost(), server.getPort()));
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
