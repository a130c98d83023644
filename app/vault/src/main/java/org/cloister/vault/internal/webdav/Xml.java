package org.cloister.vault.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static javax.servlet.http.HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE;
import static org.apache.jackrabbit.webdav.DavConstants.NAMESPACE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.jackrabbit.webdav.xml.DomUtil;
import org.w3c.dom.DOMException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The XML of one request and its answer. A body is small and has no DTD, so it has no entity to fetch or expand. */
public final class Xml {
    /** The namespace of Cloister's own properties. */
    public static final String OWN = "urn:cloister";

    static final String CONTENT_TYPE = "application/xml; charset=UTF-8";
    static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

    private static final int MAX_BYTES = 64 * 1024;
    private static final int MAX_DEPTH = 32;

    private final DocumentBuilder builder;
    private final Transformer printer;

    Xml() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            printer = TransformerFactory.newDefaultInstance().newTransformer();
            printer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IllegalStateException("the JDK's XML has these features", e);
        }
    }

    public static List<Element> children(Element parent) {
        List<Element> children = new ArrayList<>();
        DomUtil.getChildren(parent).forEachRemaining(children::add);
        return children;
    }

    /** The request's root element, which must have this name in {@code DAV:}. Empty if it has no body. */
    Optional<Element> body(HttpServletRequest request, String root) throws IOException {
        Transfers.requireNoEncoding(request);
        if (request.getContentLengthLong() > MAX_BYTES) {
            throw tooLarge();
        }
        byte[] body = request.getInputStream().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw tooLarge();
        } else if (body.length == 0) {
            return Optional.empty();
        }
        Element element;
        try {
            element = builder.parse(new ByteArrayInputStream(body)).getDocumentElement();
        } catch (SAXException | IOException _) {
            throw new Refusal(
                    SC_BAD_REQUEST,
                    "The body must be well-formed XML, with no DOCTYPE, and at most " + MAX_DEPTH + " elements deep.");
        }
        if (!canBeRepeated(element.getOwnerDocument())) {
            throw new Refusal(SC_BAD_REQUEST, "The body must be XML 1.0, with names that its namespaces allow.");
        } else if (!DomUtil.matches(element, root, NAMESPACE)) {
            throw new Refusal(SC_BAD_REQUEST, "The body must be a " + root + " element in the namespace DAV:.");
        }
        return Optional.of(element);
    }

    Document newDocument() {
        return builder.newDocument();
    }

    String print(Element element) {
        StringWriter text = new StringWriter();
        try {
            printer.transform(new DOMSource(element), new StreamResult(text));
        } catch (TransformerException e) {
            throw new IllegalStateException("an element could not be printed", e);
        }
        return text.append('\n').toString();
    }

    /** The parser takes XML 1.1's control characters, and names such as {@code :a}, which no answer could hold. */
    private static boolean canBeRepeated(Document body) {
        NodeList elements = body.getElementsByTagName("*");
        try {
            for (int index = 0, count = elements.getLength(); index < count; index++) {
                body.createElementNS(
                        elements.item(index).getNamespaceURI(),
                        elements.item(index).getNodeName());
            }
        } catch (DOMException _) {
            return false;
        }
        return body.getXmlVersion().equals("1.0");
    }

    private static Refusal tooLarge() {
        return new Refusal(SC_REQUEST_ENTITY_TOO_LARGE, "An XML body has at most " + MAX_BYTES + " bytes.");
    }
}
