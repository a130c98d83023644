package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import org.cloister.vault.internal.fs.VaultFileSystem;

/** A server on a free loopback port, and a client of it. */
final class Served implements Closeable {
    final WebDavServer server;
    final int port;
    final String authorization;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    Served(VaultFileSystem vault) throws IOException {
        server = WebDavServer.start(vault.getPath("/"), 0);
        port = server.uri().getPort();
        authorization = basic(server.uri().getUserInfo());
    }

    static String basic(String userInfo) {
        return "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    /** Headers come as name, value, name, value. The answer has one character for each byte. */
    HttpResponse<String> send(String method, String path, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url(path)))
                .method(method, BodyPublishers.ofByteArray(body))
                .header("Authorization", authorization);
        return client.send(
                (headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString(ISO_8859_1));
    }

    HttpResponse<String> send(String method, String path, String... headers) throws Exception {
        return send(method, path, new byte[0], headers);
    }

    int status(String method, String path, String... headers) throws Exception {
        return send(method, path, headers).statusCode();
    }

    int put(String path, String text, String... headers) throws Exception {
        return send("PUT", path, text.getBytes(UTF_8), headers).statusCode();
    }

    /** Sends a request's head exactly as given, which no ordinary client would. */
    Socket begin(String... lines) throws IOException {
        Socket socket = new Socket("127.0.0.1", port);
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8));
        return socket;
    }

    Socket beginSignedIn(String requestLine, String header) throws IOException {
        return begin(requestLine + " HTTP/1.1", "Host: 127.0.0.1:" + port, "Authorization: " + authorization, header);
    }

    static int statusOf(Socket request) throws IOException {
        try (request) {
            return Integer.parseInt(new String(request.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }

    @Override
    public void close() throws IOException {
        client.shutdownNow();
        server.close();
    }
}
