package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static javax.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static javax.servlet.http.HttpServletResponse.SC_OK;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_0;
import static org.apache.jackrabbit.webdav.DavConstants.DEPTH_1;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;

import java.io.IOException;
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

/** PROPFIND. */
final class Properties {
    private static final int MAX_NAMES = 128;
    private static final List<String> STANDARD =
            List.of("resourcetype", "getlastmodified", "getcontentlength", "getetag", "supportedlock", "lockdiscovery");
    private static final Set<String> QUOTA = Set.of("quota-available-bytes", "quota-used-bytes");

    private Properties() {}

    static void find(Exchange exchange) throws IOException {
        Xml xml = new Xml();
        Optional<Element> body = xml.body(exchange.request(), "propfind");
        Optional<Element> only = childOf(body, "prop");
        boolean namesOnly = childOf(body, "propname").isPresent();
        List<Element> named = limited(
                only.or(() -> childOf(body, "include")).map(Xml::children).orElse(List.of()));
        List<Element> names = eachOnce(named, only.isPresent() ? List.of() : standardNames(xml.newDocument()));
        List<Item> items = covered(exchange);
        Listing listing = new Listing(xml, exchange);
        for (Item item : items) {
            Listing.Row row = listing.rowOf(item);
            for (Element name : names) {
                Optional<Element> value = valueOf(exchange, item, name, row.document());
                if (value.isPresent() && namesOnly) {
                    row.addName(name, SC_OK);
                } else if (value.isPresent()) {
                    row.addValue(value.get());
                } else if (named.contains(name)) {
                    row.addName(name, SC_NOT_FOUND);
                }
            }
            listing.add(row);
        }
        listing.finish();
    }

    /** Whether this server works out the property's value. */
    static boolean isLive(Element name) {
        return STANDARD.contains(davNameOf(name)) || QUOTA.contains(davNameOf(name));
    }

    static <T> List<T> limited(List<T> properties) throws Refusal {
        if (properties.size() > MAX_NAMES) {
            throw new Refusal(SC_BAD_REQUEST, "A request names at most " + MAX_NAMES + " properties.");
        }
        return properties;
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
        return switch (davNameOf(name)) {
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
            case String other when QUOTA.contains(other) && isFinder(exchange) -> Optional.empty();
            default -> exchange.share().property(item, name, document);
        };
    }

    /** Since macOS 15.4 it takes 90 seconds to connect to a server that tells its quota. */
    private static boolean isFinder(Exchange exchange) {
        return String.valueOf(exchange.request().getHeader("User-Agent")).startsWith("WebDAVFS/");
    }

    /** Empty for a name in any other namespace. */
    private static String davNameOf(Element name) {
        return NAMESPACE.isSame(name.getNamespaceURI()) ? name.getLocalName() : "";
    }

    private static Optional<Element> childOf(Optional<Element> body, String name) {
        return body.map(parent -> DomUtil.getChildElement(parent, name, NAMESPACE));
    }

    private static List<Element> standardNames(Document document) {
        return STANDARD.stream()
                .map(name -> DomUtil.createElement(document, name, NAMESPACE))
                .toList();
    }

    /** A value can be large and costly, and is given for every item. */
    private static List<Element> eachOnce(List<Element> names, List<Element> more) {
        Set<QName> seen = new HashSet<>();
        return Stream.concat(names.stream(), more.stream())
                .filter(name -> seen.add(new QName(name.getNamespaceURI(), name.getLocalName())))
                .toList();
    }

    private static Optional<Element> text(Element name, @Nullable String value, Document document) {
        return Optional.ofNullable(value)
                .map(text -> DomUtil.createElement(document, name.getLocalName(), NAMESPACE, text));
    }
}
