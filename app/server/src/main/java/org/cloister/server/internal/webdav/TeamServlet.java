package org.cloister.server.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_CONFLICT;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
import static javax.servlet.http.HttpServletResponse.SC_SERVICE_UNAVAILABLE;
import static org.eclipse.jetty.http.HttpStatus.INSUFFICIENT_STORAGE_507;
import static org.eclipse.jetty.http.HttpStatus.TOO_MANY_REQUESTS_429;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.cloister.crypto.CloisterException;
import org.cloister.team.internal.certificates.Doorkeeper;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.webdav.Dav;
import org.cloister.vault.internal.webdav.Refusal;
import org.eclipse.jetty.io.QuietException;

/** Finds out anew for each request whose it is, and gives it that person's share. A connection proves nothing for long. */
@SuppressWarnings("serial") // Jetty never serializes a servlet.
final class TeamServlet extends HttpServlet {
    /** A quarter of the server's threads. */
    private static final int MOST_AT_ONCE = 64;

    private final Doorkeeper doorkeeper;
    private final AccessControl rights;
    private final VaultFileSystem files;
    private final Dav dav;
    private final Notices notices;
    private final Map<Address, Semaphore> turns = new ConcurrentHashMap<>();

    TeamServlet(Doorkeeper doorkeeper, AccessControl rights, VaultFileSystem files, Dav dav, Notices notices) {
        this.doorkeeper = doorkeeper;
        this.rights = rights;
        this.files = files;
        this.dav = dav;
        this.notices = notices;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            X509Certificate certificate =
                    ((X509Certificate[]) request.getAttribute("javax.servlet.request.X509Certificate"))[0];
            Address person = doorkeeper.admit(certificate);
            Semaphore turn = turns.computeIfAbsent(person, _ -> new Semaphore(MOST_AT_ONCE));
            if (!turn.tryAcquire()) {
                throw new Refusal(
                                TOO_MANY_REQUESTS_429, "You have " + MOST_AT_ONCE + " requests running. Wait for one.")
                        .with("Retry-After", "1");
            }
            try {
                if (Dav.writes(request)) {
                    checkWritable();
                }
                dav.serve(new UserShare(person, rights.as(person), doorkeeper, certificate), request, response);
            } finally {
                turn.release();
            }
        } catch (IOException | RuntimeException e) {
            explain(e).send(response);
        }
    }

    private void checkWritable() throws IOException {
        if (files.isReadOnly()) {
            throw new Refusal(SC_FORBIDDEN, "This server is read-only.");
        }
        try {
            files.checkWritable();
        } catch (CloisterException e) {
            notices.tell(e);
            throw new Refusal(
                    SC_SERVICE_UNAVAILABLE, "Nothing can be written for now. The server's operator knows why.");
        }
    }

    /** The server's own troubles can name what the user may not see, so only the operator is told them in full. */
    private Refusal explain(Exception failure) {
        Refusal refusal = Refusal.of(failure);
        boolean isOwnTrouble = refusal.status() >= SC_INTERNAL_SERVER_ERROR || namesHostsFile(failure);
        if (failure instanceof Refusal || !isOwnTrouble) {
            return refusal;
        } else if (refusal.status() == SC_CONFLICT) {
            return new Refusal(SC_CONFLICT, "Something that the request needed was moved or deleted. Try again.");
        } else if (!isClientGone(failure)) {
            notices.tell(failure);
        }
        return new Refusal(
                Math.max(refusal.status(), SC_INTERNAL_SERVER_ERROR),
                switch (refusal.status()) {
                    case SC_SERVICE_UNAVAILABLE -> "The server's storage is still syncing. Try again later.";
                    case INSUFFICIENT_STORAGE_507 -> "The server's disk is full. Tell its operator.";
                    default -> "The server's storage is damaged or has failed. Tell its operator.";
                });
    }

    /** The vault gives a reason with these two, and the JDK gives none. */
    private static boolean namesHostsFile(Exception failure) {
        return switch (failure) {
            case NoSuchFileException gone -> gone.getReason() == null;
            case AccessDeniedException denied -> denied.getReason() == null;
            default -> false;
        };
    }

    private static boolean isClientGone(Exception failure) {
        return failure instanceof QuietException
                || failure instanceof ClosedChannelException
                || failure instanceof SSLException;
    }
}
