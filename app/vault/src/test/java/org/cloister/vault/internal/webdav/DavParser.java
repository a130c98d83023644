package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.FuzzTarget.text;
import static org.cloister.crypto.fuzz.FuzzTarget.texts;

import com.google.common.base.Throwables;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import javax.xml.parsers.DocumentBuilderFactory;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.vault.internal.fs.TestVault;
import org.cloister.vault.internal.usecase.files.VaultFiles;
import org.eclipse.jetty.io.QuietException;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * WebDAV requests to a small vault, through Jetty but with no connection. An input has a few requests, with form feeds
 * between them. {@code TOKEN} stands for the latest lock's, and the body's length is worked out.
 */
public final class DavParser implements Closeable {
    private static final int MOST_REQUESTS = 3;
    private static final Pattern LOCK_TOKEN = Pattern.compile("Lock-Token: <(.*)>");
    private static final String LOCK = """
            LOCK /a
            Timeout: Second-60, Infinite
            Depth: 0

            <lockinfo xmlns="DAV:"><lockscope><shared/></lockscope><locktype><write/></locktype>
            <owner><href>k&#233;</href></owner></lockinfo>""";
    private static final String[] SEEDS = {
        "OPTIONS /",
        "GET /a\nRange: bytes=1-2\nIf-None-Match: W/\"x\", \"y\"\nIf-Unmodified-Since: Fri, 01 Jan 2100 00:00:00 GMT",
        "HEAD /d/%C3%AB%20b\nRange: bytes=-1\nIf-Range: \"x\"\nIf-Match: *",
        "PUT /d/new\nX-OC-Mtime: 1700000000\nContent-Encoding: identity\n\ndata",
        "PUT /a\nTransfer-Encoding: chunked\nX-Expected-Entity-Length: 2\n\n2\r\nab\r\n0\r\n\r\n",
        "MKCOL /e/\fPROPFIND /\nDepth: 1",
        "DELETE /d/\nIf: <http://localhost/a> (Not <urn:x>) ([\"x\"])",
        "COPY /d\nDestination: http://localhost:80/e\nDepth: infinity\nOverwrite: F",
        "MOVE /a\nDestination: /d/%C3%AB%20b\nOverwrite: T",
        """
        PROPFIND /d
        Depth: 1

        <?xml version="1.0" encoding="UTF-8"?>
        <D:propfind xmlns:D="DAV:"><D:prop><D:getetag/><D:quota-used-bytes/><z:x xmlns:z="urn:z"/></D:prop></D:propfind>""",
        """
        PROPPATCH /a

        <propertyupdate xmlns="DAV:"><set><prop><getlastmodified>Tue, 3 Jun 2008 11:05:30 GMT</getlastmodified></prop></set>
        <remove><prop><x xmlns=""/></prop></remove></propertyupdate>""",
        LOCK + "\fLOCK /a\nIf: (<TOKEN>)\fUNLOCK /a\nLock-Token: <TOKEN>",
        LOCK + "\fPROPFIND /a\n\n<propfind xmlns=\"DAV:\"><allprop/></propfind>\fPUT /a\nIf: (<TOKEN>)"
    };

    private final TestVault vault;
    private final Server jetty = new Server();
    private final LocalConnector local = new LocalConnector(jetty, new HttpConnectionFactory(Jetty.configuration()));
    private volatile Dav dav;
    private volatile Exception failure;
    private boolean hasChanged = true;

    public DavParser(Path scratch) throws IOException {
        vault = new TestVault(scratch, TestVault.Mode.SGX);
        // This connector, unlike a socket, now and then misses the end of a body that is cut short.
        local.setIdleTimeout(Duration.ofSeconds(15).toMillis());
        jetty.addConnector(local);
        ServerConnector unused = new ServerConnector(jetty, 1, 1);
        unused.setHost(WebDavServer.HOST);
        Jetty.start(unused, new Front());
    }

    public List<Parser> parsers() {
        Credentials credentials = new Credentials();
        List<byte[]> guesses =
                texts("Basic YTpi", "Digest username=\"cloister\", uri=\"/\", nc=01, cnonce=\"a\", response=\"00\"");
        return List.of(
                new Parser("WebDAV", 120, texts(SEEDS), this::play),
                new Parser(
                        "authorization",
                        100,
                        guesses,
                        input -> assertThat(credentials.areIn(text(input), "GET"))
                                .isFalse()));
    }

    @Override
    public void close() throws IOException {
        try (vault) {
            Jetty.stop(jetty);
        }
    }

    private void play(byte[] input) throws Exception {
        reset();
        String token = "none";
        for (String request : new String(input, ISO_8859_1).split("\f", MOST_REQUESTS)) {
            String answer = send(request.replace("TOKEN", token));
            token = LOCK_TOKEN
                    .matcher(answer)
                    .results()
                    .map(found -> found.group(1))
                    .findAny()
                    .orElse(token);
            hasChanged |= answer.matches("(?s)HTTP/1.1 20[14].*");
            check(answer);
        }
    }

    /** No request makes the server blame itself, and its XML is well formed. */
    private void check(String answer) throws Exception {
        if (failure != null && !isClientGone(failure) && Refusal.of(failure).status() == 500) {
            throw new AssertionError("the server has failed", failure);
        } else if (failure != null || !answer.startsWith("HTTP/1.1 2")) {
            throw CloisterException.invalidInput(answer);
        } else if (answer.contains("Content-Type: application/xml")) {
            byte[] body = answer.substring(answer.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
            DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().parse(new ByteArrayInputStream(body));
        }
    }

    private static boolean isClientGone(Exception failure) {
        return failure instanceof QuietException || Throwables.getRootCause(failure) instanceof TimeoutException;
    }

    private String send(String request) throws Exception {
        String[] parts = request.split("\n\n", 2);
        String body = parts.length > 1 ? parts[1] : "";
        String head = (parts[0] + "\n").replaceFirst("\n", " HTTP/1.1\nHost: localhost\nConnection: close\n")
                + (parts[0].contains("chunked") ? "" : "Content-Length: " + body.length() + "\n");
        failure = null;
        LocalConnector.LocalEndPoint client = local.connect();
        client.addInput(ByteBuffer.wrap((head.replace("\n", "\r\n") + "\r\n" + body).getBytes(ISO_8859_1)));
        client.addInputEOF();
        client.waitUntilClosed();
        return client.takeOutputString(ISO_8859_1);
    }

    private void reset() throws IOException {
        dav = new Dav(1024);
        if (hasChanged) {
            for (String name : vault.names("/")) {
                new VaultFiles(vault.fs).remove("/" + name, true);
            }
            vault.write("a", "data");
            vault.write("d/ë b", "more");
            hasChanged = false;
        }
    }

    @SuppressWarnings("serial") // Jetty never serializes a servlet.
    private final class Front extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            try {
                dav.serve(new WholeVault(vault.fs), request, response);
            } catch (IOException | RuntimeException e) {
                failure = e;
                Refusal.of(e).send(response);
            }
        }
    }
}
