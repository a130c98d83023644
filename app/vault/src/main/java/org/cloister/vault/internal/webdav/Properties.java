package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_0;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_1;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.apache.jackrabbit.webdav.lock.ActiveLock;
import org.apache.jackrabbit.webdav.lock.LockDiscovery;
import org.apache.jackrabbit.webdav.lock.Scope;
import org.apache.jackrabbit.webdav.lock.SupportedLock;
import org.apache.jackrabbit.webdav.lock.Type;
import org.apache.jackrabbit.webdav.property.ResourceType;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.cloister.vault.internal.webdav.Share.Item;
import org.eclipse.jetty.http.DateGenerator;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** PROPFIND and PROPPATCH. A vault has no place for a client's own properties, so those are accepted and dropped. */
final class Properties {
    private static final int MAX_NAMES = 128;
    private static final List<String> STANDARD =
            List.of("resourcetype", "getlastmodified", "getcontentlength", "getetag", "supportedlock", "lockdiscovery");
    private static final Set<String> TIMES = Set.of("getlastmodified", "Win32LastModifiedTime");

    private Properties() {}

    static void find(Exchange exchange) throws IOException {
        Xml xml = new Xml();
        Element body = xml.body(exchange.request(), "propfind").orElse(null);
        Element named = body == null ? null : DomUtil.getChildElement(body, "prop", NAMESPACE);
        boolean namesOnly = body != null && DomUtil.hasChildElement(body, "propname", NAMESPACE);
        List<Element> names = named != null ? eachOnce(limited(Xml.children(named))) : standardNames(xml.newDocument());
        List<Item> items = covered(exchange);
        Listing listing = new Listing(xml, exchange.response());
        for (Item item : items) {
            Document document = xml.newDocument();
            List<Element> found = new ArrayList<>();
            List<Element> missing = new ArrayList<>();
            for (Element name : names) {
                Optional<Element> value = valueOf(exchange, item, name, document);
                if (value.isPresent()) {
                    found.add(namesOnly ? empty(name, document) : value.get());
                } else if (named != null) {
                    missing.add(empty(name, document));
                }
            }
            listing.add(item, document, found, missing);
        }
        listing.finish();
    }

    static void patch(Exchange exchange) throws IOException {
        Xml xml = new Xml();
        Element body = xml.body(exchange.request(), "propertyupdate")
                .orElseThrow(() -> new Refusal(SC_BAD_REQUEST, "PROPPATCH needs a body."));
        List<Element> set = propertiesIn(body, "set");
        List<Element> all = limited(Stream.concat(set.stream(), propertiesIn(body, "remove").stream())
                .toList());
        Item item;
        try (Closeable _ = exchange.share().exclusively()) {
            item = exchange.item();
            exchange.share().checkWrite(item.path());
            exchange.checkConditions(Optional.of(item));
            if (all.stream().anyMatch(property -> Xml.OWN.equals(property.getNamespaceURI()))) {
                if (all.size() > 1 || set.isEmpty()) {
                    throw new Refusal(SC_BAD_REQUEST, "Set a property of " + Xml.OWN + " in a request of its own.");
                }
                exchange.share().setProperty(item, set.getFirst()); // No lock holds up a change of rights.
            } else {
                exchange.requireUnlocked();
                setTime(exchange, set);
            }
        }
        Document document = xml.newDocument();
        Listing listing = new Listing(xml, exchange.response());
        listing.add(
                item, document, all.stream().map(name -> empty(name, document)).toList(), List.of());
        listing.finish();
    }

    /** One folder at most, as RFC 4918 allows. */
    private static List<Item> covered(Exchange exchange) throws IOException {
        Item item = exchange.item();
        exchange.checkConditions(Optional.of(item));
        List<Item> items = new ArrayList<>(List.of(item));
        int depth = item.isFolder() ? exchange.depth() : DEPTH_0;
        if (depth == DEPTH_1) {
            items.addAll(exchange.share().list(item.path()));
        } else if (depth != DEPTH_0) {
            throw new Refusal(SC_FORBIDDEN, "PROPFIND of a folder needs a Depth of 0 or 1.");
        }
        return items;
    }

    private static Optional<Element> valueOf(Exchange exchange, Item item, Element name, Document document)
            throws IOException {
        return switch (NAMESPACE.isSame(name.getNamespaceURI()) ? name.getLocalName() : "") {
            case "resourcetype" ->
                Optional.of(new ResourceType(item.isFolder() ? ResourceType.COLLECTION : ResourceType.DEFAULT_RESOURCE)
                        .toXml(document));
            case "getlastmodified" -> text(name, DateGenerator.formatDate(item.modified()), document);
            case "getcontentlength" -> text(name, item.isFolder() ? null : String.valueOf(item.size()), document);
            case "getetag" -> text(name, item.entityTag(), document);
            case "supportedlock" -> {
                SupportedLock kinds = new SupportedLock();
                kinds.addEntry(Type.WRITE, Scope.EXCLUSIVE);
                kinds.addEntry(Type.WRITE, Scope.SHARED);
                yield Optional.of(kinds.toXml(document));
            }
            case "lockdiscovery" -> {
                ActiveLock[] shown = exchange.locks().on(item.path()).stream()
                        .map(lock -> lock.shownTo(exchange.share()))
                        .toArray(ActiveLock[]::new);
                yield Optional.of(new LockDiscovery(shown).toXml(document));
            }
            default -> exchange.share().property(item, name, document);
        };
    }

    private static void setTime(Exchange exchange, List<Element> set) throws IOException {
        Optional<String> time = set.reversed().stream()
                .filter(property -> TIMES.contains(property.getLocalName()))
                .map(property -> property.getTextContent().strip())
                .findFirst();
        if (time.isPresent()) {
            exchange.share()
                    .setModified(
                            exchange.path(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(time.get(), Instant::from));
        }
    }

    private static List<Element> propertiesIn(Element update, String instruction) {
        return Xml.children(update).stream()
                .filter(child -> DomUtil.matches(child, instruction, NAMESPACE))
                .flatMap(child -> Xml.children(child).stream())
                .flatMap(group -> Xml.children(group).stream())
                .toList();
    }

    private static List<Element> standardNames(Document document) {
        return STANDARD.stream()
                .map(name -> DomUtil.createElement(document, name, NAMESPACE))
                .toList();
    }

    private static List<Element> limited(List<Element> names) throws Refusal {
        if (names.size() > MAX_NAMES) {
            throw new Refusal(SC_BAD_REQUEST, "A request names at most " + MAX_NAMES + " properties.");
        }
        return names;
    }

    /** A value can be large and costly, and is given for every item. */
    private static List<Element> eachOnce(List<Element> names) {
        Set<QName> seen = new HashSet<>();
        return names.stream()
                .filter(name -> seen.add(new QName(name.getNamespaceURI(), name.getLocalName())))
                .toList();
    }

    private static Optional<Element> text(Element name, @Nullable String value, Document document) {
        return Optional.ofNullable(value)
                .map(text -> DomUtil.createElement(document, name.getLocalName(), NAMESPACE, text));
    }

    private static Element empty(Element name, Document document) {
        return document.createElementNS(name.getNamespaceURI(), name.getTagName());
    }
}
