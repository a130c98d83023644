package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_CONFLICT;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
import static javax.servlet.http.HttpServletResponse.SC_NOT_IMPLEMENTED;
import static javax.servlet.http.HttpServletResponse.SC_SERVICE_UNAVAILABLE;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_INSUFFICIENT_SPACE_ON_RESOURCE;

import com.google.common.base.Throwables;
import com.google.common.collect.LinkedListMultimap;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.time.DateTimeException;
import javax.servlet.http.HttpServletResponse;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.disk.BusyException;
import org.cloister.vault.internal.model.Failures;

/** An answer that says no: a status, and a sentence as plain text. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final LinkedListMultimap<String, String> headers = LinkedListMultimap.create();

    public Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The answer to a failure. From status 500 up, its text may name paths in the vault and on this machine. */
    public static Refusal of(Exception failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Refusal refusal) {
                return refusal;
            } else if (cause instanceof IOException io && Failures.isDiskFull(io)) {
                return new Refusal(SC_INSUFFICIENT_SPACE_ON_RESOURCE, "Disk full. Free some space and try again.");
            } else if (cause instanceof CloisterException refused) {
                return new Refusal(statusOf(refused.reason()), refused.getMessage());
            } else if (cause instanceof FileSystemException named) {
                return new Refusal(statusOf(named), String.valueOf(named.getMessage()));
            } else if (cause instanceof DateTimeException || cause instanceof IllegalArgumentException) {
                return new Refusal(SC_BAD_REQUEST, "A header or a date in the request is malformed.");
            }
        }
        return new Refusal(SC_INTERNAL_SERVER_ERROR, "Reading or writing failed: " + failure.getMessage());
    }

    public int status() {
        return status;
    }

    public Refusal with(String header, String value) {
        headers.put(header, value);
        return this;
    }

    /** Once part of an answer has left, this throws, which breaks the connection: the part must not pass for the whole. */
    public void send(HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            throw this;
        }
        response.reset();
        response.setStatus(status);
        headers.forEach(response::addHeader);
        protect(response);
        response.setContentType("text/plain; charset=UTF-8");
        response.getOutputStream().write((getMessage() + "\n").getBytes(UTF_8));
    }

    /** Keeps a browser from storing an answer, or running it. */
    static void protect(HttpServletResponse response) {
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
    }

    private static int statusOf(CloisterException.Reason reason) {
        return switch (reason) {
            case INVALID_INPUT, WRONG_PASSWORD, NO_ACCESS -> SC_FORBIDDEN;
            case DAMAGED -> SC_INTERNAL_SERVER_ERROR;
            case SYNCING -> SC_SERVICE_UNAVAILABLE;
            case UNSUPPORTED -> SC_NOT_IMPLEMENTED;
        };
    }

    private static int statusOf(FileSystemException failure) {
        return switch (failure) {
            case AccessDeniedException _ -> SC_FORBIDDEN;
            case BusyException _ -> SC_SERVICE_UNAVAILABLE;
            case NoSuchFileException _,
                    NotDirectoryException _,
                    FileAlreadyExistsException _,
                    DirectoryNotEmptyException _ -> SC_CONFLICT;
            default -> "File name too long".equals(failure.getReason()) ? SC_BAD_REQUEST : SC_INTERNAL_SERVER_ERROR;
        };
    }
}
