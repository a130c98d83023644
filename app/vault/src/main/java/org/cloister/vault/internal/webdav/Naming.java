package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;
import static javax.servlet.http.HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_0;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_1;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;
import org.apache.jackrabbit.webdav.header.OverwriteHeader;

/** MKCOL, DELETE, COPY and MOVE: the methods that make and remove names. */
final class Naming {
    private Naming() {}

    static void makeFolder(Exchange exchange) throws IOException {
        if (exchange.request().getInputStream().read() >= 0) {
            throw new Refusal(SC_UNSUPPORTED_MEDIA_TYPE, "MKCOL takes no body.");
        }
        try (Closeable _ = exchange.share().exclusively()) {
            if (exchange.share().find(exchange.path()).isPresent()) {
                throw taken();
            }
            exchange.share().checkWrite(exchange.path());
            exchange.checkConditions(Optional.empty());
            exchange.requireNameUnlocked(exchange.path());
            exchange.share().makeFolder(exchange.path());
        } catch (FileAlreadyExistsException _) {
            throw taken();
        }
        exchange.done(true);
    }

    static void delete(Exchange exchange) throws IOException {
        try (Closeable _ = exchange.share().exclusively()) {
            checkRemoval(exchange);
            exchange.share().delete(exchange.path());
            exchange.locks().releaseAtAndBelow(exchange.path());
        }
        exchange.done(false);
    }

    /** A copy takes too long to keep others out, so it is checked again as it is about to show. */
    static void copy(Exchange exchange) throws IOException {
        String to = destination(exchange);
        if (exchange.depth() == DEPTH_1) {
            throw new Refusal(SC_BAD_REQUEST, "COPY needs a Depth of 0 or infinity.");
        }
        exchange.checkConditions(Optional.of(exchange.item()));
        boolean overwrite = checkArrival(exchange, to);
        List<Lock> replaced = exchange.locks().inside(to);
        exchange.done(exchange.share().copy(exchange.path(), to, overwrite, exchange.depth() != DEPTH_0, _ -> {
            exchange.checkConditions(exchange.share().find(exchange.path()));
            checkArrival(exchange, to);
        }));
        replaced.forEach(exchange.locks()::release);
    }

    static void move(Exchange exchange) throws IOException {
        String to = destination(exchange);
        try (Closeable _ = exchange.share().exclusively()) {
            checkRemoval(exchange);
            boolean overwrite = checkArrival(exchange, to);
            exchange.done(exchange.share().move(exchange.path(), to, overwrite));
            exchange.locks().releaseAtAndBelow(exchange.path());
            exchange.locks().inside(to).forEach(exchange.locks()::release);
        }
    }

    private static String destination(Exchange exchange) throws Refusal {
        String header = exchange.request().getHeader("Destination");
        if (header == null) {
            throw new Refusal(SC_BAD_REQUEST, "COPY and MOVE need a Destination.");
        }
        String to = Urls.pathOf(header, exchange.request());
        if (Urls.isAtOrBelow(to, exchange.path()) || Urls.isAtOrBelow(exchange.path(), to)) {
            throw new Refusal(SC_FORBIDDEN, "The source and the destination must not lie one within the other.");
        }
        return to;
    }

    private static void checkRemoval(Exchange exchange) throws IOException {
        Share.Item item = exchange.item();
        exchange.share().checkWrite(exchange.path());
        exchange.checkConditions(Optional.of(item));
        exchange.requireNameUnlocked(exchange.path());
    }

    /** Returns whether the destination may be replaced. */
    private static boolean checkArrival(Exchange exchange, String to) throws IOException {
        boolean overwrite = new OverwriteHeader(exchange.request()).isOverwrite();
        exchange.share().checkWrite(to);
        exchange.requireNameUnlocked(to);
        if (!overwrite && exchange.share().find(to).isPresent()) {
            throw new Refusal(SC_PRECONDITION_FAILED, "The destination exists.");
        }
        return overwrite;
    }

    private static Refusal taken() {
        return Dav.notAllowed("That name is taken.");
    }
}
