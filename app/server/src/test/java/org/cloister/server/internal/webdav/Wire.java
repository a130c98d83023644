package org.cloister.server.internal.webdav;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocket;

/** One TLS connection, for requests that are written out by hand. It never connects again. */
record Wire(SSLSocket socket) implements Closeable {
    private static final Pattern LENGTH = Pattern.compile("Content-Length: (\\d+)");

    Wire write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return this;
    }

    Wire head(String methodAndPath, String... headers) throws IOException {
        StringBuilder head = new StringBuilder(methodAndPath + " HTTP/1.1\r\nHost: 127.0.0.1:" + socket.getPort());
        for (String header : headers) {
            head.append("\r\n").append(header);
        }
        return write(head + "\r\n\r\n");
    }

    /** Reads one answer, and returns its status. */
    int status() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = socket.getInputStream().read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        Matcher length = LENGTH.matcher(head);
        socket.getInputStream().skipNBytes(length.find() ? Long.parseLong(length.group(1)) : 0);
        return Integer.parseInt(head.substring(9, 12));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
