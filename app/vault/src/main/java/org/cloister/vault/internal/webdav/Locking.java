package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_CONFLICT;
import static javax.servlet.http.HttpServletResponse.SC_CREATED;
import static javax.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_INFINITY;
import static org.apache.jackrabbit.webdav.DavConstants.HEADER_LOCK_TOKEN;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jackrabbit.webdav.header.CodedUrlHeader;
import org.apache.jackrabbit.webdav.lock.LockDiscovery;
import org.apache.jackrabbit.webdav.property.DavPropertySet;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.cloister.vault.internal.webdav.Share.Item;
import org.w3c.dom.Element;

/** LOCK and UNLOCK. */
final class Locking {
    /** The editor that took a lock may have crashed. Clients renew theirs. */
    private static final Duration LONGEST = Duration.ofHours(1);

    private static final int MAX_OWNER = 1024;
    private static final Pattern SECONDS = Pattern.compile("Second-(\\d{1,18})(,.*)?");

    private Locking() {}

    static void lock(Exchange exchange) throws IOException {
        Xml xml = new Xml();
        Optional<Element> wanted = xml.body(exchange.request(), "lockinfo");
        Lock lock;
        try (Closeable _ = exchange.share().exclusively()) {
            exchange.share().checkWrite(exchange.path());
            Optional<Item> present = exchange.share().find(exchange.path());
            exchange.checkConditions(present);
            lock = wanted.isPresent() ? take(exchange, wanted.get(), present) : renew(exchange);
        }
        DavPropertySet answer = new DavPropertySet();
        answer.add(new LockDiscovery(lock.shownTo(exchange.share())));
        String text = Xml.DECLARATION + xml.print(answer.toXml(xml.newDocument()));
        exchange.response().setContentType(Xml.CONTENT_TYPE);
        exchange.response().getOutputStream().write(text.getBytes(UTF_8));
    }

    static void unlock(Exchange exchange) throws IOException {
        String token =
                CodedUrlHeader.parse(exchange.request(), HEADER_LOCK_TOKEN).getCodedUrl();
        if (token == null) {
            throw new Refusal(SC_BAD_REQUEST, "UNLOCK needs a Lock-Token.");
        }
        Lock lock = own(exchange, token).orElseThrow(() -> new Refusal(SC_CONFLICT, "You hold no such lock here."));
        exchange.locks().release(lock);
        exchange.done(false);
    }

    /** A lock on a name that nothing has makes an empty file, once the lock is certain. */
    private static Lock take(Exchange exchange, Element info, Optional<Item> present) throws IOException {
        Element scope = DomUtil.getChildElement(info, "lockscope", NAMESPACE);
        Element owner = DomUtil.getChildElement(info, "owner", NAMESPACE);
        String ownerText = owner == null ? null : owner.getTextContent().strip();
        if (scope == null || (ownerText != null && ownerText.length() > MAX_OWNER)) {
            throw new Refusal(
                    SC_BAD_REQUEST, "A lock needs a scope, and has at most " + MAX_OWNER + " characters of owner.");
        } else if (present.isEmpty()) {
            exchange.requireNameUnlocked(exchange.path());
        }
        Lock lock = new Lock(
                exchange.share(),
                present.orElseGet(() -> new Item(exchange.path(), false, 0, Instant.EPOCH, null)),
                exchange.depth() == DEPTH_INFINITY,
                !DomUtil.hasChildElement(scope, "shared", NAMESPACE),
                ownerText,
                "opaquelocktoken:" + UUID.randomUUID(),
                System.nanoTime() + life(exchange).toNanos());
        exchange.locks().grant(lock);
        try {
            if (present.isEmpty() && createEmpty(exchange)) {
                exchange.response().setStatus(SC_CREATED);
            }
        } catch (IOException | RuntimeException e) {
            exchange.locks().release(lock);
            throw e;
        }
        exchange.response().setHeader(HEADER_LOCK_TOKEN, "<" + lock.token() + ">");
        return lock;
    }

    private static boolean createEmpty(Exchange exchange) throws IOException {
        try (Share.Upload empty = exchange.share().write(exchange.path())) {
            return empty.commit(null, present -> {
                if (present.isPresent()) {
                    throw new FileAlreadyExistsException(exchange.path());
                }
            });
        }
    }

    private static Lock renew(Exchange exchange) throws Refusal {
        Lock renewed = exchange.conditions().tokens().stream()
                .flatMap(token -> own(exchange, token).stream())
                .findFirst()
                .orElseThrow(() -> new Refusal(SC_PRECONDITION_FAILED, "You hold no such lock here."))
                .renewed(exchange.share(), life(exchange));
        exchange.locks().renew(renewed);
        return renewed;
    }

    private static Optional<Lock> own(Exchange exchange, String token) {
        return exchange.locks().own(exchange.share(), token).filter(lock -> lock.covers(exchange.path()));
    }

    private static Duration life(Exchange exchange) {
        Matcher wanted = SECONDS.matcher(String.valueOf(exchange.request().getHeader("Timeout")));
        return wanted.matches()
                ? Duration.ofSeconds(Math.clamp(Long.parseLong(wanted.group(1)), 1, LONGEST.toSeconds()))
                : LONGEST;
    }
}
