package org.cloister.vault.internal.webdav;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_CREATED;
import static javax.servlet.http.HttpServletResponse.SC_NO_CONTENT;
import static javax.servlet.http.HttpServletResponse.SC_PARTIAL_CONTENT;
import static javax.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;
import static javax.servlet.http.HttpServletResponse.SC_REQUESTED_RANGE_NOT_SATISFIABLE;
import static javax.servlet.http.HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.Replacement;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.eclipse.jetty.http.ByteRange;
import org.jspecify.annotations.Nullable;

/** GET, HEAD and PUT of a file, one batch in memory at a time. */
final class Transfers {
    /** ownCloud's header for a file's time, in seconds, which rclone sends too. */
    private static final String MODIFIED = "X-OC-Mtime";

    private Transfers() {}

    /** The length and the bytes come from one open file, so a replacement meanwhile cannot mix two versions. */
    static void get(Path file, HttpServletRequest request, HttpServletResponse response) throws IOException {
        try (FileChannel in = FileChannel.open(file, READ, NOFOLLOW_LINKS)) {
            response.setDateHeader(
                    "Last-Modified", Files.getLastModifiedTime(file).toMillis());
            response.setHeader("Accept-Ranges", "bytes");
            response.setHeader("Content-Disposition", "attachment");
            response.setContentType("application/octet-stream");
            ByteRange range = range(in.size(), request, response);
            response.setContentLengthLong(range.getLength());
            if (request.getMethod().equals("HEAD")) {
                return;
            }
            ByteBuffer batch = ByteBuffer.allocate((int) Math.min(VaultFileSystem.BATCH_BYTES, range.getLength()));
            for (long at = range.first(); at <= range.last(); at += batch.position()) {
                batch.clear().limit((int) Math.min(batch.capacity(), range.last() - at + 1));
                if (in.read(batch, at) < 0) {
                    throw new EOFException("the file shrank while it was being read");
                }
                response.getOutputStream().write(batch.array(), 0, batch.position());
            }
        }
    }

    /** Nothing shows until the whole body has arrived and is on disk (R8). */
    static void put(VaultFileSystem vault, Path file, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Optional<Entry> old = vault.find(file);
        checkHeaders(request, old.isPresent());
        FileTime modified = modified(request.getHeader(MODIFIED));
        FileAttribute<?>[] permissions = old.map(Entry::attributes).stream()
                .filter(attributes -> attributes.isPosix() && attributes.isRegularFile())
                .map(attributes -> PosixFilePermissions.asFileAttribute(attributes.permissions()))
                .toArray(FileAttribute<?>[]::new);
        try (Replacement out = vault.replace(file, permissions)) {
            InputStream body = request.getInputStream();
            byte[] batch = new byte[VaultFileSystem.BATCH_BYTES];
            int length;
            while ((length = body.readNBytes(batch, 0, batch.length)) > 0) {
                out.write(ByteBuffer.wrap(batch, 0, length));
            }
            out.commit(modified);
        }
        if (modified != null) {
            response.setHeader(MODIFIED, "accepted");
        }
        response.setStatus(old.isPresent() ? SC_NO_CONTENT : SC_CREATED);
    }

    /** One range if the client asks for just one, of the version that it has; otherwise the whole file. */
    private static ByteRange range(long size, HttpServletRequest request, HttpServletResponse response) throws Refusal {
        String wanted = request.getHeader("Range");
        String version = request.getHeader("If-Range");
        if (wanted == null
                || !wanted.matches("bytes=(\\d+-\\d*|-\\d+)")
                || (version != null && !version.equals(response.getHeader("Last-Modified")))) {
            response.setStatus(HttpServletResponse.SC_OK);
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

    private static void checkHeaders(HttpServletRequest request, boolean exists) throws Refusal {
        String encoding = request.getHeader("Content-Encoding");
        String match = request.getHeader("If-Match");
        if (request.getHeader("Content-Range") != null) {
            throw new Refusal(SC_BAD_REQUEST, "PUT takes a whole file, not a range.");
        } else if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw new Refusal(SC_UNSUPPORTED_MEDIA_TYPE, "PUT takes a file without Content-Encoding.");
        } else if (exists && "*".equals(request.getHeader("If-None-Match"))) {
            throw new Refusal(SC_PRECONDITION_FAILED, "The file exists.");
        } else if (match != null && !(exists && match.equals("*"))) {
            throw new Refusal(SC_PRECONDITION_FAILED, "If-Match is not met: files here have no entity tags.");
        }
    }

    private static @Nullable FileTime modified(@Nullable String seconds) {
        return seconds != null && seconds.matches("\\d{1,11}")
                ? FileTime.from(Long.parseLong(seconds), TimeUnit.SECONDS)
                : null;
    }
}
