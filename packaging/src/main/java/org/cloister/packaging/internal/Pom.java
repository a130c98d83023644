package org.cloister.packaging.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;

/** A library's description in Maven's local repository. */
final class Pom {
    private final Path repository;
    private final Document document;

    Pom(Path repository, String group, String artifact, String version) throws IOException {
        this.repository = repository;
        Path file = repository.resolve(group.replace('.', '/'), artifact, version, artifact + "-" + version + ".pom");
        try {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            document = parsers.newDocumentBuilder().parse(file.toFile());
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(file + " cannot be read.", e);
        }
    }

    /** The texts at a path such as {@code licenses/license/name}: its own, or else those of the nearest parent. */
    List<String> inherited(String path) throws IOException {
        List<String> own = own(path);
        if (!own.isEmpty() || own("parent").isEmpty()) {
            return own;
        }
        return new Pom(repository, parent("groupId"), parent("artifactId"), parent("version")).inherited(path);
    }

    private String parent(String coordinate) {
        return own("parent/" + coordinate).getFirst();
    }

    private List<String> own(String path) {
        try {
            XPathNodes nodes = XPathFactory.newInstance()
                    .newXPath()
                    .evaluateExpression("/project/" + path, document, XPathNodes.class);
            return StreamSupport.stream(nodes.spliterator(), false)
                    .map(node -> node.getTextContent().strip())
                    .filter(text -> !text.isEmpty())
                    .toList();
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(path, e);
        }
    }
}
