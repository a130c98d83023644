package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_METHOD_NOT_ALLOWED;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** WebDAV's methods, of classes 1 and 2, with one table of locks for all users. Safe for several threads. */
public final class Dav {
    private static final String METHODS =
            "COPY, DELETE, GET, HEAD, LOCK, MKCOL, MOVE, OPTIONS, PROPFIND, PROPPATCH, PUT, UNLOCK";
    private static final Set<String> WRITES = Set.of("PUT", "MKCOL", "LOCK", "DELETE", "COPY", "MOVE", "PROPPATCH");

    private final Locks locks = new Locks();
    private final long maxUploadBytes;

    public Dav(long maxUploadBytes) {
        this.maxUploadBytes = maxUploadBytes;
    }

    public static boolean writes(HttpServletRequest request) {
        return WRITES.contains(request.getMethod());
    }

    /** Answers a request. The caller turns any failure into a {@link Refusal}, and sends that. */
    public void serve(Share share, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Refusal.protect(response);
        String path = Urls.pathOf(request.getRequestURI(), request);
        Exchange exchange = new Exchange(share, locks, request, response, path, new Conditions(request, path));
        switch (request.getMethod()) {
            case "OPTIONS" -> {
                response.setHeader("Allow", METHODS);
                response.setHeader("DAV", "1, 2");
                response.setHeader("MS-Author-Via", "DAV");
            }
            case "GET", "HEAD" -> Transfers.get(exchange);
            case "PUT" -> Transfers.put(exchange, maxUploadBytes);
            case "PROPFIND" -> Properties.find(exchange);
            case "PROPPATCH" -> Patching.patch(exchange);
            case "MKCOL" -> Naming.makeFolder(exchange);
            case "DELETE" -> Naming.delete(exchange);
            case "COPY" -> Naming.copy(exchange);
            case "MOVE" -> Naming.move(exchange);
            case "LOCK" -> Locking.lock(exchange);
            case "UNLOCK" -> Locking.unlock(exchange);
            default -> throw notAllowed("This server has no such method.");
        }
    }

    List<String> lockedPaths() {
        return locks.live().stream().map(lock -> lock.root().path()).toList();
    }

    static Refusal notAllowed(String why) {
        return new Refusal(SC_METHOD_NOT_ALLOWED, why).with("Allow", METHODS);
    }
}
