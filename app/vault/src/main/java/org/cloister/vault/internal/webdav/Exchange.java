package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_CREATED;
import static javax.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static javax.servlet.http.HttpServletResponse.SC_NO_CONTENT;
import static javax.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;

import java.io.IOException;
import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.jackrabbit.webdav.DavConstants;
import org.apache.jackrabbit.webdav.header.DepthHeader;
import org.cloister.vault.internal.webdav.Share.Item;

/** One request of one user, and the checks that the methods have in common. */
record Exchange(
        Share share,
        Locks locks,
        HttpServletRequest request,
        HttpServletResponse response,
        String path,
        Conditions conditions) {

    static Refusal notFound() {
        return new Refusal(SC_NOT_FOUND, "There is no such file or folder.");
    }

    /** What the request names, which must exist. */
    Item item() throws IOException {
        return share.find(path).orElseThrow(Exchange::notFound);
    }

    int depth() {
        return DepthHeader.parse(request, DavConstants.DEPTH_INFINITY).getDepth();
    }

    void checkConditions(Optional<Item> present) throws IOException {
        conditions.checkIf(share, locks);
        conditions.checkUnchanged(present);
        if (conditions.isKnown(present)) {
            throw new Refusal(SC_PRECONDITION_FAILED, "If-None-Match is not met: it exists.");
        }
    }

    void requireUnlocked() throws IOException {
        locks.requireFree(path, share, conditions.tokens());
    }

    void requireNameUnlocked(String name) throws IOException {
        locks.requireNameFree(name, share, conditions.tokens());
    }

    void done(boolean created) {
        response.setStatus(created ? SC_CREATED : SC_NO_CONTENT);
    }
}
