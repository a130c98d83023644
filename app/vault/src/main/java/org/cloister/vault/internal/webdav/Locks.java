package org.cloister.vault.internal.webdav;

import static org.apache.jackrabbit.webdav.DavServletResponse.SC_INSUFFICIENT_SPACE_ON_RESOURCE;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_LOCKED;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The locks on one server. Callers check a user's rights first, so that no refusal here tells of what they may not see.
 * Only granting is serialized: a share may ask about locks while it holds a mutex that granting needs.
 */
final class Locks {
    private static final int MOST_PER_USER = 1000;

    /** Only shared locks pile up on one path, and each costs every request there a look at its holder's rights. */
    private static final int MOST_SHARED_PER_USER = 16;

    private final Map<String, Lock> byToken = new ConcurrentHashMap<>();

    synchronized void grant(Lock wanted) throws IOException {
        byToken.values().removeIf(Lock::isExpired);
        Share user = wanted.holder();
        List<Lock> own = live().stream().filter(held -> held.belongsTo(user)).toList();
        if (own.size() >= MOST_PER_USER) {
            throw tooMany(MOST_PER_USER + " locks");
        } else if (!wanted.isExclusive()
                && own.stream().filter(held -> !held.isExclusive()).count() >= MOST_SHARED_PER_USER) {
            throw tooMany(MOST_SHARED_PER_USER + " shared locks");
        }
        for (Lock held : live()) {
            String inner = held.root().path();
            if ((held.isExclusive() || wanted.isExclusive())
                    && (held.binds(wanted.root().path())
                            || (wanted.covers(inner) && Lock.mayWrite(user, inner) && held.binds(inner)))) {
                throw locked(held);
            }
        }
        byToken.put(wanted.token(), wanted);
    }

    /** Nobody else's token is of any use to a user. */
    Optional<Lock> own(Share user, String token) {
        return Optional.ofNullable(byToken.get(token)).filter(lock -> lock.belongsTo(user) && !lock.isExpired());
    }

    void renew(Lock lock) {
        byToken.replace(lock.token(), lock);
    }

    void release(Lock lock) {
        byToken.remove(lock.token());
    }

    void releaseAtAndBelow(String path) {
        byToken.values().removeIf(lock -> Urls.isAtOrBelow(lock.root().path(), path));
    }

    /** Those on what a folder holds, which end when it is replaced. One on the name itself passes to the newcomer. */
    List<Lock> inside(String folder) {
        return live().stream()
                .filter(lock -> lock.root().path().startsWith(folder + "/"))
                .toList();
    }

    List<Lock> on(String path) {
        return live().stream().filter(lock -> lock.binds(path)).toList();
    }

    /** Refuses a change to what has this path, unless it is free or the user has shown a lock of theirs on it. */
    void requireFree(String path, Share user, Set<String> tokens) throws Refusal {
        List<Lock> binding = on(path);
        if (!binding.isEmpty()
                && binding.stream().noneMatch(lock -> lock.belongsTo(user) && tokens.contains(lock.token()))) {
            throw locked(binding.getFirst());
        }
    }

    /** The same for making or removing a name, which changes its folder and all that is below it too. */
    void requireNameFree(String path, Share user, Set<String> tokens) throws IOException {
        requireFree(path, user, tokens);
        requireFree(Urls.parentOf(path), user, tokens);
        for (Lock lock : live()) {
            String inner = lock.root().path();
            if (Urls.isAtOrBelow(inner, path) && Lock.mayWrite(user, inner)) {
                requireFree(inner, user, tokens);
            }
        }
    }

    List<Lock> live() {
        return byToken.values().stream().filter(lock -> !lock.isExpired()).toList();
    }

    private static Refusal tooMany(String held) {
        return new Refusal(SC_INSUFFICIENT_SPACE_ON_RESOURCE, "You hold " + held + ". Release some.");
    }

    private static Refusal locked(Lock lock) {
        return new Refusal(SC_LOCKED, "It is locked by " + lock.holder().user() + ".");
    }
}
