package org.cloister.bench.internal.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Arrays;
import org.cloister.team.internal.model.Credential;

/** One person's connection to a server, which stays open between requests. */
final class Client implements Closeable {
    static final int FORBIDDEN = 403;
    static final int NOT_FOUND = 404;
    static final int PRECONDITION_FAILED = 412;

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final byte[] NOTHING = {};

    private final Daemon server;
    private final HttpClient http;

    Client(Daemon server, Credential credential) throws IOException {
        this.server = server;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(credential.sslContext())
                .executor(Runnable::run)
                .build();
    }

    /** Fails unless the file is as expected. */
    void check(String path, byte[] expected) throws IOException {
        if (!Arrays.equals(succeeded(get(path)).body(), expected)) {
            throw new IOException(path + " came back with other bytes than were written.");
        }
    }

    HttpResponse<byte[]> get(String path) throws IOException {
        return send("GET", path, NOTHING);
    }

    /** Headers are names and values in turn. */
    HttpResponse<byte[]> put(String path, byte[] content, String... headers) throws IOException {
        return send("PUT", path, content, headers);
    }

    void makeFolder(String path) throws IOException {
        succeeded(send("MKCOL", path, NOTHING));
    }

    void list(String path) throws IOException {
        succeeded(send("PROPFIND", path, NOTHING, "Depth", "1"));
    }

    void move(String from, String to) throws IOException {
        succeeded(send("MOVE", from, NOTHING, "Destination", server.uri(to).toString()));
    }

    void delete(String path) throws IOException {
        succeeded(send("DELETE", path, NOTHING));
    }

    static HttpResponse<byte[]> succeeded(HttpResponse<byte[]> response) throws IOException {
        if (response.statusCode() / 100 != 2) {
            throw new IOException(
                    response.request().method() + " " + response.uri().getPath() + " got status "
                            + response.statusCode() + ". " + new String(response.body(), UTF_8).strip());
        }
        return response;
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private HttpResponse<byte[]> send(String method, String path, byte[] body, String... headers) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.uri(path))
                .method(method, body.length == 0 ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body))
                .timeout(PATIENCE);
        try {
            return http.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofByteArray());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
