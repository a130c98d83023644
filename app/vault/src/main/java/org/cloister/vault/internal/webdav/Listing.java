package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.servlet.http.HttpServletResponse.SC_OK;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_MULTI_STATUS;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.jackrabbit.webdav.Status;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.cloister.vault.internal.webdav.Share.Item;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** A multi-status answer, which leaves as it is written: it has the XML of one item in memory at a time. */
final class Listing {
    /**
     * What is said of one item.
     *
     * @param groups its properties by status, lowest first: rclone 1.60 takes a file for missing if the first is 404
     */
    record Row(String href, Document document, SortedMap<Integer, Element> groups) {
        /** The value belongs to {@link #document}. */
        void addValue(Element value) {
            group(SC_OK).appendChild(value);
        }

        void addName(Element name, int status) {
            group(status).appendChild(document.createElementNS(name.getNamespaceURI(), name.getTagName()));
        }

        private Element group(int status) {
            return groups.computeIfAbsent(status, _ -> DomUtil.createElement(document, "prop", NAMESPACE));
        }
    }

    private final Xml xml;
    private final OutputStream out;
    private final String path;

    /**
     * The path as the client spelt it, with which each href must start (RFC 4918, 8.3). Finder asks in NFD, and leaves out
     * of a folder whatever has no longer a path than that.
     */
    private final String asked;

    Listing(Xml xml, Exchange exchange) throws IOException {
        this.xml = xml;
        this.out = exchange.response().getOutputStream();
        this.path = exchange.path();
        this.asked = URI.create(exchange.request().getRequestURI()).getPath().replaceFirst("/\\z", "");
        exchange.response().setStatus(SC_MULTI_STATUS);
        exchange.response().setContentType(Xml.CONTENT_TYPE);
        write(Xml.DECLARATION + "<D:multistatus xmlns:D=\"DAV:\">\n");
    }

    /** An empty row for what the request names, or for something directly in it. */
    Row rowOf(Item item) {
        String below = item.path().equals(path)
                ? ""
                : item.path().substring(item.path().lastIndexOf('/'));
        return new Row(Urls.href(asked + below, item.isFolder()), xml.newDocument(), new TreeMap<>());
    }

    void add(Row row) throws IOException {
        Element response = DomUtil.createElement(row.document(), "response", NAMESPACE);
        response.appendChild(DomUtil.hrefToXml(row.href(), row.document()));
        if (row.groups().isEmpty()) {
            row.group(SC_OK);
        }
        row.groups().forEach((status, properties) -> {
            Element group = DomUtil.addChildElement(response, "propstat", NAMESPACE);
            group.appendChild(properties);
            group.appendChild(new Status(status).toXml(row.document()));
        });
        write(xml.print(response));
    }

    void finish() throws IOException {
        write("</D:multistatus>\n");
    }

    private void write(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }
}
