package org.cloister.server.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Preamble;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.model.Code;
import org.jspecify.annotations.Nullable;

/** Where a monitor is, and the code of the team that it must prove to serve. The way there is not trusted. */
public final class MonitorLink {
    interface Reader<T> {
        T read(byte[] message) throws CloisterException;
    }

    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    private static final Duration TO_ANSWER = Duration.ofMinutes(1);
    private static final int MAX_REFUSAL_BYTES = 512;

    private final String url;
    private final Code team;
    private final Duration patience;

    MonitorLink(String url, Code team, Duration patience) {
        this.url = url;
        this.team = team;
        this.patience = patience;
    }

    /** Checks the URL's form, and sends nothing. */
    public static MonitorLink to(String url, Code team) throws CloisterException {
        try {
            URI uri = new URI(url);
            if (url.matches("https?://[^@?#]+") && uri.getHost() != null && uri.getPort() <= 0xffff) {
                return new MonitorLink(url.replaceFirst("/+$", ""), team, TO_ANSWER);
            }
        } catch (URISyntaxException _) {
            // Refused below, like any other.
        }
        throw CloisterException.invalidInput("That is not a monitor's URL. Write one like http://127.0.0.1:8470.");
    }

    Code team() {
        return team;
    }

    void requireTeam(Id alleged) throws CloisterException {
        if (!Charter.codeOf(alleged).equals(team)) {
            throw distrust("It serves another team than the one with the code " + team + ".");
        }
    }

    CloisterException distrust(String why) {
        return CloisterException.damaged("The monitor at " + url + " cannot be trusted. " + why
                + " Check the URL and the team's code; if they are right, tell the team's auditor.");
    }

    <T> T post(String path, byte[] request, Reader<T> reader) throws IOException {
        byte[] answer = exchange(path, request);
        try {
            return reader.read(answer);
        } catch (CloisterException e) {
            throw e.reason() == Reason.UNSUPPORTED ? e : distrust("Its answer is malformed or forged.");
        }
    }

    /** On a virtual thread, since only there does a socket give way to an interrupt, and so to one deadline. */
    private byte[] exchange(String path, byte[] request) throws IOException {
        FutureTask<byte[]> answer = new FutureTask<>(() -> send(path, request));
        Thread.startVirtualThread(answer);
        try {
            return answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (TimeoutException e) {
            throw unanswered("it took too long", e);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw cause instanceof CloisterException refusal ? refusal : unanswered(cause.getMessage(), cause);
        } finally {
            answer.cancel(true);
        }
    }

    private byte[] send(String path, byte[] request) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout((int) TO_CONNECT.toMillis());
        http.setRequestProperty("Content-Type", Routes.BINARY);
        http.setDoOutput(true);
        try (OutputStream out = http.getOutputStream()) {
            out.write(request);
        }
        if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw refusal(http);
        }
        try (InputStream in = http.getInputStream()) {
            return in.readNBytes(Preamble.MAX_LENGTH);
        }
    }

    private CloisterException unanswered(@Nullable String why, Throwable cause) {
        return new CloisterException(
                Reason.SYNCING,
                "No monitor answers at " + url + " (" + why + "). Check the URL, or try again later.",
                cause);
    }

    /** Nobody signs a refusal, so its words are passed on as hearsay. */
    private CloisterException refusal(HttpURLConnection http) throws IOException {
        try (InputStream in = http.getErrorStream()) {
            String message = in != null && Routes.TEXT.equalsIgnoreCase(http.getContentType())
                    ? "The monitor refuses, saying: " + new String(in.readNBytes(MAX_REFUSAL_BYTES), UTF_8)
                    : url + " answers with HTTP status " + http.getResponseCode() + ". Check that it is a monitor.";
            return new CloisterException(Refusal.reasonOf(http.getResponseCode()), message, null);
        }
    }
}
