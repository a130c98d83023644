package org.cloister.vault.internal.webdav;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.jackrabbit.webdav.DavException;
import org.apache.jackrabbit.webdav.DavResource;
import org.apache.jackrabbit.webdav.DavServletResponse;
import org.apache.jackrabbit.webdav.lock.ActiveLock;

/**
 * The locks that clients hold. Cryptomator's servlet grants them, but cannot list them, enforces them after they have
 * expired, leaves them behind when a file moves, and overlooks those inside a folder.
 */
final class HeldLocks {
    private record Held(Path path, DavResource resource, ActiveLock lock) {}

    private final List<Held> held = new ArrayList<>();

    synchronized void add(Path path, DavResource resource, ActiveLock lock) {
        held.add(new Held(path, resource, lock));
    }

    synchronized List<String> paths() {
        return held.stream()
                .filter(one -> !one.lock().isExpired())
                .map(one -> one.path().toString())
                .toList();
    }

    /** Refuses to let a folder go while something in it is locked by another client. */
    synchronized void requireTokensInside(Path folder, List<String> tokens) throws Refusal {
        for (Held one : held) {
            if (one.path().startsWith(folder)
                    && !one.path().equals(folder)
                    && !tokens.contains(one.lock().getToken())) {
                throw new Refusal(DavServletResponse.SC_LOCKED, one.path() + " is locked.");
            }
        }
    }

    void release(String token) throws DavException {
        releaseIf(one -> one.lock().isLockedByToken(token));
    }

    void releaseExpired() throws DavException {
        releaseIf(one -> one.lock().isExpired());
    }

    void releaseAtAndBelow(Path path) throws DavException {
        releaseIf(one -> one.path().startsWith(path));
    }

    private synchronized void releaseIf(Predicate<Held> which) throws DavException {
        for (Held one : held.stream().filter(which).toList()) {
            held.remove(one);
            try {
                one.resource().unlock(one.lock().getToken());
            } catch (DavException e) {
                // The servlet answers "locked" if it has dropped this lock already and granted another.
                if (e.getErrorCode() != DavServletResponse.SC_LOCKED) {
                    throw e;
                }
            }
        }
    }
}
