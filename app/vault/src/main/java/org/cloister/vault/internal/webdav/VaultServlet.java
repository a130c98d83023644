package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_CONFLICT;
import static javax.servlet.http.HttpServletResponse.SC_CREATED;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
import static javax.servlet.http.HttpServletResponse.SC_METHOD_NOT_ALLOWED;
import static javax.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static javax.servlet.http.HttpServletResponse.SC_NO_CONTENT;
import static javax.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_LOCKED;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_MULTI_STATUS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletRequestWrapper;
import javax.servlet.http.HttpServletResponse;
import org.apache.jackrabbit.webdav.DavException;
import org.apache.jackrabbit.webdav.DavResource;
import org.apache.jackrabbit.webdav.WebdavRequest;
import org.apache.jackrabbit.webdav.WebdavResponse;
import org.apache.jackrabbit.webdav.lock.ActiveLock;
import org.apache.jackrabbit.webdav.lock.LockDiscovery;
import org.apache.jackrabbit.webdav.lock.LockInfo;
import org.apache.jackrabbit.webdav.property.DavPropertySet;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.files.VaultFiles;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cryptomator.webdav.core.servlet.AbstractNioWebDavServlet;
import org.jspecify.annotations.Nullable;

/**
 * Cryptomator's servlet, with the methods replaced that could lose data: its PUT truncates before the body has arrived,
 * and its COPY and MOVE delete the destination first, even one that holds the source.
 */
@SuppressWarnings("serial") // Jetty never serializes a servlet.
final class VaultServlet extends AbstractNioWebDavServlet {
    /** A held lock keeps a mount from being idle, and the editor that took it may have crashed. Clients renew theirs. */
    private static final Duration LONGEST_LOCK = Duration.ofHours(1);

    private static final Pattern SECONDS = Pattern.compile("Second-(\\d{1,18})(,.*)?");
    private static final Set<String> READS = Set.of("OPTIONS", "HEAD", "GET", "PROPFIND", "UNLOCK");
    private static final Set<String> CREATES = Set.of("PUT", "MKCOL", "LOCK");
    private static final Set<String> CHANGES = Set.of("DELETE", "COPY", "MOVE", "PROPPATCH");

    private final VaultFileSystem vault;
    private final Activity activity;
    private final HeldLocks locks;

    VaultServlet(VaultFileSystem vault, Activity activity) {
        this.vault = vault;
        this.activity = activity;
        this.locks = activity.locks();
    }

    @Override
    protected Path resolveUrl(String relativeUrl) {
        return vault.getPath("/", relativeUrl);
    }

    @Override
    protected boolean isCreateAbsoluteURI() {
        return false;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Path path = resolveUrl(getLocatorFactory()
                .createResourceLocator("/", request.getRequestURI())
                .getResourcePath());
        activity.begin(path.toString());
        try {
            checkMethod(request.getMethod());
            checkParent(path, CREATES.contains(request.getMethod()) ? SC_CONFLICT : SC_NOT_FOUND);
            locks.releaseExpired();
            super.service(withShortTimeout(request), response);
        } catch (IOException | ServletException | DavException | RuntimeException e) {
            Refusal.of(e).send(response);
        } finally {
            activity.end(path.toString());
        }
    }

    /** A client that has locked a folder names that folder in its condition, also when it writes inside it. */
    @Override
    protected boolean isPreconditionValid(WebdavRequest request, DavResource resource) {
        if (super.isPreconditionValid(request, resource)) {
            return true;
        }
        DavResource parent = resource.getCollection();
        return parent != null && parent.getLocks().length > 0 && isPreconditionValid(request, parent);
    }

    @Override
    protected boolean execute(WebdavRequest request, WebdavResponse response, int method, DavResource resource)
            throws ServletException, IOException, DavException {
        try {
            return super.execute(request, response, method, resource);
        } catch (DavException e) {
            if (e.getErrorCode() == SC_INTERNAL_SERVER_ERROR) {
                throw Refusal.of(e);
            }
            throw e;
        }
    }

    @Override
    protected void doHead(WebdavRequest request, WebdavResponse response, DavResource resource) throws IOException {
        if (!resource.isCollection()) {
            Transfers.get(pathOf(resource), request, response);
        }
    }

    @Override
    protected void doGet(WebdavRequest request, WebdavResponse response, DavResource resource) throws IOException {
        doHead(request, response, resource);
    }

    @Override
    protected void doPut(WebdavRequest request, WebdavResponse response, DavResource resource) throws IOException {
        requireToken(request, resource);
        Transfers.put(vault, pathOf(resource), request, response);
    }

    /** The answer is built in memory, so it covers one folder at most, as RFC 4918 allows. */
    @Override
    protected void doPropFind(WebdavRequest request, WebdavResponse response, DavResource resource)
            throws IOException, DavException {
        int type = request.getPropFindType();
        int depth = resource.isCollection() ? request.getDepth(DEPTH_INFINITY) : DEPTH_0;
        if (depth == DEPTH_INFINITY) {
            throw new Refusal(SC_FORBIDDEN, "PROPFIND of a folder needs a Depth of 0 or 1.");
        }
        response.sendXmlResponse(
                new Listing(resource, depth == DEPTH_1, type, request.getPropFindProperties()), SC_MULTI_STATUS);
    }

    @Override
    protected void doDelete(WebdavRequest request, WebdavResponse response, DavResource resource)
            throws IOException, DavException {
        requireToken(request, resource);
        new VaultFiles(vault).remove(pathOf(resource).toString(), true);
        locks.releaseAtAndBelow(pathOf(resource));
        response.setStatus(SC_NO_CONTENT);
    }

    @Override
    protected void doCopy(WebdavRequest request, WebdavResponse response, DavResource resource)
            throws IOException, DavException {
        int depth = request.getDepth(DEPTH_INFINITY);
        if (depth != DEPTH_0 && depth != DEPTH_INFINITY) {
            throw new Refusal(SC_BAD_REQUEST, "COPY needs a Depth of 0 or infinity.");
        }
        DavResource destination = destination(request, response, resource);
        new Relocation(vault).copy(pathOf(resource), pathOf(destination), depth == DEPTH_INFINITY);
        response.setStatus(destination.exists() ? SC_NO_CONTENT : SC_CREATED);
    }

    @Override
    protected void doMove(WebdavRequest request, WebdavResponse response, DavResource resource)
            throws IOException, DavException {
        requireToken(request, resource);
        DavResource destination = destination(request, response, resource);
        new Relocation(vault).move(pathOf(resource), pathOf(destination));
        locks.releaseAtAndBelow(pathOf(resource));
        response.setStatus(destination.exists() ? SC_NO_CONTENT : SC_CREATED);
    }

    @Override
    protected void doLock(WebdavRequest request, WebdavResponse response, DavResource resource)
            throws IOException, DavException {
        LockInfo wanted = request.getLockInfo();
        if (wanted.isRefreshLock()) {
            super.doLock(request, response, resource);
            return;
        }
        DavResource locked = resource;
        if (!resource.exists()) {
            // The servlet would grant the lock first, and keep it if the file could not be made.
            requireToken(request, resource);
            Files.createFile(pathOf(resource));
            locked = getResourceFactory().createResource(resource.getLocator(), request.getDavSession());
        }
        ActiveLock lock = locked.lock(wanted);
        locks.add(pathOf(locked), locked, lock);
        DavPropertySet answer = new DavPropertySet();
        answer.add(new LockDiscovery(lock));
        response.setHeader(HEADER_LOCK_TOKEN, "<" + lock.getToken() + ">");
        response.sendXmlResponse(answer, resource.exists() ? HttpServletResponse.SC_OK : SC_CREATED);
    }

    @Override
    protected void doUnlock(WebdavRequest request, WebdavResponse response, DavResource resource) throws DavException {
        if (request.getLockToken() == null) {
            throw new DavException(SC_BAD_REQUEST);
        }
        super.doUnlock(request, response, resource);
        locks.release(request.getLockToken());
    }

    /** Caps what a LOCK asks for, whether it takes a lock or renews one. */
    private static HttpServletRequest withShortTimeout(HttpServletRequest request) {
        Matcher wanted = SECONDS.matcher(String.valueOf(request.getHeader(HEADER_TIMEOUT)));
        long longest = LONGEST_LOCK.toSeconds();
        long seconds = wanted.matches() ? Math.clamp(Long.parseLong(wanted.group(1)), 1, longest) : longest;
        return new HttpServletRequestWrapper(request) {
            @Override
            public @Nullable String getHeader(String name) {
                return name.equalsIgnoreCase(HEADER_TIMEOUT) ? "Second-" + seconds : super.getHeader(name);
            }
        };
    }

    private DavResource destination(WebdavRequest request, WebdavResponse response, DavResource source)
            throws IOException, DavException {
        Path to = resolveUrl(request.getDestinationLocator().getResourcePath());
        if (to.startsWith(pathOf(source)) || pathOf(source).startsWith(to)) {
            throw new Refusal(SC_FORBIDDEN, "The source and the destination must not lie one within the other.");
        }
        checkParent(to, SC_CONFLICT);
        DavResource destination =
                getResourceFactory().createResource(request.getDestinationLocator(), request, response);
        requireToken(request, destination);
        if (destination.exists() && !request.isOverwrite()) {
            throw new Refusal(SC_PRECONDITION_FAILED, "The destination exists.");
        }
        return destination;
    }

    private void checkMethod(String method) throws IOException {
        if (CREATES.contains(method) || CHANGES.contains(method)) {
            try {
                vault.checkWritable();
            } catch (CloisterException e) {
                throw vault.isReadOnly() ? new Refusal(SC_FORBIDDEN, e.getMessage()) : e;
            }
        } else if (!READS.contains(method)) {
            List<String> allowed = Stream.of(READS, CREATES, CHANGES)
                    .flatMap(Set::stream)
                    .sorted()
                    .toList();
            throw new Refusal(SC_METHOD_NOT_ALLOWED, "This server has no such method.")
                    .with("Allow", String.join(", ", allowed));
        }
    }

    /** Throws unless the path leads through sound folders. The servlet would answer 500 to all but a missing one. */
    private void checkParent(Path path, int statusIfMissing) throws IOException {
        try {
            vault.find(path);
        } catch (NoSuchFileException | NotDirectoryException e) {
            throw new Refusal(statusIfMissing, e.getFile() + " is not a folder in the vault.");
        }
    }

    private void requireToken(WebdavRequest request, DavResource resource) throws Refusal {
        List<String> tokens = List.of(request.getDavSession().getLockTokens());
        ActiveLock[] held = resource.getLocks();
        if (held.length > 0 && Stream.of(held).map(ActiveLock::getToken).noneMatch(tokens::contains)) {
            throw new Refusal(SC_LOCKED, pathOf(resource) + " is locked.");
        }
        locks.requireTokensInside(pathOf(resource), tokens);
    }

    private Path pathOf(DavResource resource) {
        return resolveUrl(resource.getResourcePath());
    }
}
