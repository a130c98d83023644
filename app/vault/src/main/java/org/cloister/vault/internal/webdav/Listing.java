package org.cloister.vault.internal.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static javax.servlet.http.HttpServletResponse.SC_OK;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;
import static org.apache.jackrabbit.webdav.DavServletResponse.SC_MULTI_STATUS;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import javax.servlet.http.HttpServletResponse;
import org.apache.jackrabbit.webdav.Status;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.cloister.vault.internal.webdav.Share.Item;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** A multi-status answer, which leaves as it is written: it has the XML of one item in memory at a time. */
final class Listing {
    private final Xml xml;
    private final OutputStream out;

    Listing(Xml xml, HttpServletResponse response) throws IOException {
        this.xml = xml;
        this.out = response.getOutputStream();
        response.setStatus(SC_MULTI_STATUS);
        response.setContentType(Xml.CONTENT_TYPE);
        write(Xml.DECLARATION + "<D:multistatus xmlns:D=\"DAV:\">\n");
    }

    /** What was found comes first: rclone 1.60 takes a file for missing if the first status is 404. */
    void add(Item item, Document document, List<Element> found, List<Element> missing) throws IOException {
        Element response = DomUtil.createElement(document, "response", NAMESPACE);
        response.appendChild(DomUtil.hrefToXml(Urls.href(item.path(), item.isFolder()), document));
        if (!found.isEmpty() || missing.isEmpty()) {
            addGroup(response, found, SC_OK);
        }
        if (!missing.isEmpty()) {
            addGroup(response, missing, SC_NOT_FOUND);
        }
        write(xml.print(response));
    }

    void finish() throws IOException {
        write("</D:multistatus>\n");
    }

    private static void addGroup(Element response, List<Element> properties, int status) {
        Element group = DomUtil.addChildElement(response, "propstat", NAMESPACE);
        properties.forEach(DomUtil.addChildElement(group, "prop", NAMESPACE)::appendChild);
        group.appendChild(new Status(status).toXml(response.getOwnerDocument()));
    }

    private void write(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }
}
