package org.cloister.vault.internal.webdav;

import java.util.ArrayList;
import java.util.List;
import org.apache.jackrabbit.webdav.DavConstants;
import org.apache.jackrabbit.webdav.DavResource;
import org.apache.jackrabbit.webdav.MultiStatusResponse;
import org.apache.jackrabbit.webdav.property.DavPropertyNameSet;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.apache.jackrabbit.webdav.xml.XmlSerializable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The answer to a PROPFIND: one resource, and with {@code withMembers} what it holds. */
record Listing(DavResource resource, boolean withMembers, int type, DavPropertyNameSet wanted)
        implements XmlSerializable {
    @Override
    public Element toXml(Document document) {
        List<DavResource> resources = new ArrayList<>(List.of(resource));
        if (withMembers) {
            resource.getMembers().forEachRemaining(resources::add);
        }
        Element all = DomUtil.createElement(document, DavConstants.XML_MULTISTATUS, DavConstants.NAMESPACE);
        resources.forEach(one -> all.appendChild(foundFirst(describe(one).toXml(document))));
        return all;
    }

    private MultiStatusResponse describe(DavResource one) {
        if (type != DavConstants.PROPFIND_PROPERTY_NAMES) {
            return new MultiStatusResponse(one, wanted, type);
        }
        // The servlet's own way to name a folder's properties throws.
        MultiStatusResponse names = new MultiStatusResponse(one.getHref(), null);
        List.of(one.getProperties().getPropertyNames()).forEach(names::add);
        return names;
    }

    /** rclone 1.60 takes a file for missing if the first status is that of a property which it lacks. */
    private static Element foundFirst(Element response) {
        Element first = DomUtil.getChildElement(response, DavConstants.XML_PROPSTAT, DavConstants.NAMESPACE);
        if (first != null
                && DomUtil.getChildText(first, DavConstants.XML_STATUS, DavConstants.NAMESPACE)
                        .contains(" 404 ")) {
            response.appendChild(first);
        }
        return response;
    }
}
