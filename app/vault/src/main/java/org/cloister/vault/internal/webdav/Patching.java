package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_CONFLICT;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_OK;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_FAILED_DEPENDENCY;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.cloister.vault.internal.webdav.Share.Item;
import org.w3c.dom.Element;

/**
 * PROPPATCH. A vault has no place for a client's own properties. They are accepted and dropped, since Explorer sets some
 * together with each file's time, and a patch is all or nothing.
 */
final class Patching {
    /** As RFC 4918, Explorer and rclone name a file's time. */
    private static final Set<String> TIMES = Set.of("getlastmodified", "Win32LastModifiedTime", "lastmodified");

    /** Sets or removes one property. */
    private record Instruction(Element property, boolean sets) {
        boolean isOfRights() {
            return Xml.OWN.equals(property.getNamespaceURI());
        }

        /** How it would fare by itself. */
        int status() {
            if (setsTime()) {
                return time().isPresent() ? SC_OK : SC_CONFLICT;
            }
            return Properties.isLive(property) ? SC_FORBIDDEN : SC_OK;
        }

        boolean setsTime() {
            return sets && TIMES.contains(property.getLocalName());
        }

        /** From a date, or from seconds since 1970. */
        Optional<Instant> time() {
            String text = property.getTextContent().strip();
            try {
                return Optional.of(
                        text.matches("-?\\d{1,11}")
                                ? Instant.ofEpochSecond(Long.parseLong(text))
                                : DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
            } catch (DateTimeParseException _) {
                return Optional.empty();
            }
        }
    }

    private Patching() {}

    static void patch(Exchange exchange) throws IOException {
        Xml xml = new Xml();
        List<Instruction> all = instructionsIn(xml.body(exchange.request(), "propertyupdate")
                .orElseThrow(() -> new Refusal(SC_BAD_REQUEST, "PROPPATCH needs a body.")));
        boolean isSound = all.stream().allMatch(each -> each.status() == SC_OK);
        Item item;
        try (Closeable _ = exchange.share().exclusively()) {
            item = exchange.item();
            exchange.share().checkWrite(item.path());
            exchange.checkConditions(Optional.of(item));
            if (all.stream().anyMatch(Instruction::isOfRights)) {
                setRights(exchange, item, all);
            } else {
                exchange.requireUnlocked();
                if (isSound) {
                    setTime(exchange, all);
                }
            }
        }
        Listing listing = new Listing(xml, exchange);
        Listing.Row row = listing.rowOf(item);
        for (Instruction each : all) {
            row.addName(each.property(), isSound || each.status() != SC_OK ? each.status() : SC_FAILED_DEPENDENCY);
        }
        listing.add(row);
        listing.finish();
    }

    /** No lock holds up a change of rights. */
    private static void setRights(Exchange exchange, Item item, List<Instruction> all) throws IOException {
        if (all.size() > 1 || !all.getFirst().sets()) {
            throw new Refusal(SC_BAD_REQUEST, "Set a property of " + Xml.OWN + " in a request of its own.");
        }
        exchange.share().setProperty(item, all.getFirst().property());
    }

    private static void setTime(Exchange exchange, List<Instruction> all) throws IOException {
        Optional<Instant> last = all.reversed().stream()
                .filter(Instruction::setsTime)
                .findFirst()
                .flatMap(Instruction::time);
        if (last.isPresent()) {
            exchange.share().setModified(exchange.path(), last.get());
        }
    }

    private static List<Instruction> instructionsIn(Element update) throws Refusal {
        List<Instruction> all = new ArrayList<>();
        for (Element step : Xml.children(update)) {
            boolean sets = DomUtil.matches(step, "set", NAMESPACE);
            if (sets || DomUtil.matches(step, "remove", NAMESPACE)) {
                Xml.children(step).stream()
                        .flatMap(group -> Xml.children(group).stream())
                        .forEach(property -> all.add(new Instruction(property, sets)));
            }
        }
        return Properties.limited(all);
    }
}
