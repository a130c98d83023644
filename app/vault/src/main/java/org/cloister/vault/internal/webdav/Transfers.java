package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_NOT_MODIFIED;
import static javax.servlet.http.HttpServletResponse.SC_PARTIAL_CONTENT;
import static javax.servlet.http.HttpServletResponse.SC_REQUESTED_RANGE_NOT_SATISFIABLE;
import static javax.servlet.http.HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE;
import static javax.servlet.http.HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.cloister.vault.internal.webdav.Share.Download;
import org.cloister.vault.internal.webdav.Share.Item;
import org.cloister.vault.internal.webdav.Share.Upload;
import org.eclipse.jetty.ee8.nested.HttpOutput;
import org.eclipse.jetty.http.ByteRange;
import org.jspecify.annotations.Nullable;

/** GET, HEAD and PUT of a file, one batch in memory at a time. */
final class Transfers {
    /** Whole chunks, and few enough to stay in the processor's cache between the vault's cipher and that of TLS. */
    private static final int BATCH_BYTES = 256 * 1024;

    /** ownCloud's header for a file's time, in seconds, which rclone sends too. */
    private static final String MODIFIED = "X-OC-Mtime";

    /** Finder's header for the length of a chunked body, which it does not end. {@link Jetty} ends it there. */
    private static final String EXPECTED_LENGTH = "X-Expected-Entity-Length";

    private Transfers() {}

    /** The length and the bytes come from one open file, so a replacement meanwhile cannot mix two versions. */
    static void get(Exchange exchange) throws IOException {
        Download download;
        try {
            download = exchange.share().read(exchange.path());
        } catch (FileSystemException e) {
            if (exchange.item().isFolder()) {
                return;
            }
            throw e;
        }
        try (download) {
            HttpServletResponse response = exchange.response();
            Optional<Item> item = Optional.of(download.item());
            exchange.conditions().checkIf(exchange.share(), exchange.locks());
            exchange.conditions().checkUnchanged(item);
            response.setDateHeader("Last-Modified", download.item().modified().toEpochMilli());
            item.map(Item::entityTag).ifPresent(tag -> response.setHeader("ETag", tag));
            if (exchange.conditions().isKnown(item)) {
                response.setStatus(SC_NOT_MODIFIED);
            } else {
                send(download, exchange.request(), response);
            }
        }
    }

    /** Nothing shows until the whole body has arrived and is on disk (R8). */
    static void put(Exchange exchange, long maxBytes) throws IOException {
        HttpServletRequest request = exchange.request();
        long promised = promisedLength(request);
        requireNoEncoding(request);
        requireAtMost(maxBytes, promised);
        if (request.getHeader("Content-Range") != null) {
            throw new Refusal(SC_BAD_REQUEST, "PUT takes a whole file, not a range.");
        }
        Instant modified = modified(request.getHeader(MODIFIED));
        try (Upload upload = exchange.share().write(exchange.path())) {
            checkReplacement(exchange, exchange.share().find(exchange.path()));
            InputStream body = request.getInputStream();
            byte[] batch = new byte[promised < 0 ? BATCH_BYTES : Math.clamp(promised, 1, BATCH_BYTES)];
            long total = 0;
            int length;
            while ((length = body.readNBytes(batch, 0, batch.length)) > 0) {
                total += length;
                requireAtMost(maxBytes, total);
                upload.write(ByteBuffer.wrap(batch, 0, length));
            }
            if (total < promised) {
                throw new Refusal(SC_BAD_REQUEST, "The body ended after " + total + " of its " + promised + " bytes.");
            }
            exchange.done(upload.commit(modified, present -> checkReplacement(exchange, present)));
        }
        if (modified != null) {
            exchange.response().setHeader(MODIFIED, "accepted");
        }
    }

    static void requireNoEncoding(HttpServletRequest request) throws Refusal {
        String encoding = request.getHeader("Content-Encoding");
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw new Refusal(SC_UNSUPPORTED_MEDIA_TYPE, "Send the body without Content-Encoding.");
        }
    }

    private static void send(Download download, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        response.setHeader("Accept-Ranges", "bytes");
        response.setHeader("Content-Disposition", "attachment");
        response.setContentType("application/octet-stream");
        ByteRange range = range(download.item().size(), request, response);
        response.setContentLengthLong(range.getLength());
        if (request.getMethod().equals("HEAD")) {
            return;
        }
        HttpOutput out = (HttpOutput) response.getOutputStream(); // It would cut an array into small writes.
        ByteBuffer batch = ByteBuffer.allocate((int) Math.min(BATCH_BYTES, range.getLength()));
        for (long at = range.first(); at <= range.last(); ) {
            batch.clear().limit((int) Math.min(batch.capacity(), range.last() - at + 1));
            if (download.channel().read(batch, at) < 0) {
                throw new EOFException("the file shrank while it was being read");
            }
            at += batch.position();
            out.write(batch.flip());
        }
    }

    /** One range if the client asks for just one, of the version that it has; otherwise the whole file. */
    private static ByteRange range(long size, HttpServletRequest request, HttpServletResponse response) throws Refusal {
        String wanted = request.getHeader("Range");
        String version = request.getHeader("If-Range");
        boolean hasThisVersion = version == null
                || version.equals(response.getHeader("ETag"))
                || version.equals(response.getHeader("Last-Modified"));
        if (wanted == null || !wanted.matches("bytes=(\\d+-\\d*|-\\d+)") || !hasThisVersion) {
            return new ByteRange(0, size - 1);
        }
        List<ByteRange> ranges = ByteRange.parse(List.of(wanted), size);
        if (ranges.isEmpty() || size == 0) {
            throw new Refusal(SC_REQUESTED_RANGE_NOT_SATISFIABLE, "The file has " + size + " bytes.")
                    .with("Content-Range", "bytes */" + size);
        }
        response.setStatus(SC_PARTIAL_CONTENT);
        response.setHeader("Content-Range", ranges.getFirst().toHeaderValue(size));
        return ranges.getFirst();
    }

    /** Once before the body, to spare the client sending it, and once more as the file is about to show. */
    private static void checkReplacement(Exchange exchange, Optional<Item> present) throws IOException {
        exchange.checkConditions(present);
        if (present.isPresent()) {
            exchange.requireUnlocked();
        } else {
            exchange.requireNameUnlocked(exchange.path());
        }
    }

    /** Negative if the client has not said. */
    private static long promisedLength(HttpServletRequest request) {
        String expected = request.getHeader(EXPECTED_LENGTH);
        long length = request.getContentLengthLong();
        return length < 0 && expected != null ? Long.parseLong(expected) : length;
    }

    private static void requireAtMost(long maxBytes, long bytes) throws Refusal {
        if (bytes > maxBytes) {
            throw new Refusal(SC_REQUEST_ENTITY_TOO_LARGE, "This server takes files of up to " + maxBytes + " bytes.");
        }
    }

    private static @Nullable Instant modified(@Nullable String seconds) {
        return seconds != null && seconds.matches("\\d{1,11}") ? Instant.ofEpochSecond(Long.parseLong(seconds)) : null;
    }
}
