package org.cloister.vault.internal.webdav;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import org.apache.jackrabbit.webdav.lock.DefaultActiveLock;
import org.apache.jackrabbit.webdav.lock.Scope;
import org.cloister.crypto.CloisterException;
import org.jspecify.annotations.Nullable;

/**
 * A write lock, which binds only what its holder may write at the moment. So it shuts nobody out of what is hidden from
 * its holder, and ends with the holder's rights.
 *
 * @param owner what the client said about itself
 * @param endsAt by {@link System#nanoTime}
 */
record Lock(
        Share holder,
        Share.Item root,
        boolean isDeep,
        boolean isExclusive,
        @Nullable String owner,
        String token,
        long endsAt) {

    /** Whether the user of a share could write there. A failure that leaves this open is thrown. */
    static boolean mayWrite(Share share, String path) throws IOException {
        try {
            share.checkWrite(path);
            return true;
        } catch (FileSystemException _) {
            return false;
        } catch (CloisterException e) {
            if (e.reason() != CloisterException.Reason.NO_ACCESS) {
                throw e;
            }
            return false;
        }
    }

    boolean isExpired() {
        return System.nanoTime() - endsAt > 0;
    }

    boolean belongsTo(Share share) {
        return holder.user().equals(share.user());
    }

    boolean covers(String path) {
        return isDeep ? Urls.isAtOrBelow(path, root.path()) : path.equals(root.path());
    }

    /** While storage leaves its holder's rights in doubt, a lock stands. */
    boolean binds(String path) {
        try {
            return covers(path) && mayWrite(holder, path);
        } catch (IOException _) {
            return true;
        }
    }

    Lock renewed(Share by, Duration life) {
        return new Lock(by, root, isDeep, isExclusive, owner, token, System.nanoTime() + life.toNanos());
    }

    /** Others learn who holds it, but not its token. */
    DefaultActiveLock shownTo(Share reader) {
        boolean isOwn = belongsTo(reader);
        DefaultActiveLock shown = new DefaultActiveLock() {
            @Override
            public @Nullable String getToken() {
                return isOwn ? token : null;
            }

            @Override
            public Scope getScope() {
                return isExclusive ? Scope.EXCLUSIVE : Scope.SHARED;
            }

            @Override
            public boolean isExpired() {
                return false;
            }

            @Override
            public long getTimeout() {
                return Math.max(0, Duration.ofNanos(endsAt - System.nanoTime()).toMillis());
            }
        };
        shown.setOwner(isOwn ? owner : holder.user());
        shown.setIsDeep(isDeep);
        shown.setLockroot(Urls.href(root.path(), root.isFolder()));
        return shown;
    }
}
