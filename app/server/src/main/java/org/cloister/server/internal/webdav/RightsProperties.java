package org.cloister.server.internal.webdav;

import static javax.servlet.http.HttpServletResponse.SC_BAD_REQUEST;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.acl.Grant;
import org.cloister.vault.internal.usecase.acl.Grantee;
import org.cloister.vault.internal.usecase.acl.Item;
import org.cloister.vault.internal.usecase.acl.Permissions;
import org.cloister.vault.internal.usecase.acl.UserFiles;
import org.cloister.vault.internal.webdav.Refusal;
import org.cloister.vault.internal.webdav.Xml;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The permissions on one path as WebDAV properties: {@code right} for all, {@code permissions} and {@code inherit} for owners. */
record RightsProperties(UserFiles files, String path) {
    private static final Set<String> NAMES = Set.of("right", "inherit", "permissions");

    Optional<Element> get(Element name, Document answer) throws IOException {
        if (!Xml.OWN.equals(name.getNamespaceURI()) || !NAMES.contains(name.getLocalName())) {
            return Optional.empty();
        }
        Right right = files.find(path).map(Item::right).orElse(Right.NONE);
        Element value = answer.createElementNS(Xml.OWN, name.getLocalName());
        if (name.getLocalName().equals("right")) {
            value.setTextContent(wordFor(right));
        } else if (name.getLocalName().equals("inherit") && right == Right.OWN) {
            value.setTextContent(String.valueOf(files.permissions(path).inherits()));
        } else if (name.getLocalName().equals("permissions") && right == Right.OWN) {
            describe(files.permissions(path), value);
        } else {
            return Optional.empty();
        }
        return Optional.of(value);
    }

    void set(Element property) throws IOException {
        String text = property.getTextContent().strip();
        if (property.getLocalName().equals("permissions")) {
            files.setRights(path, grantsIn(property));
        } else if (property.getLocalName().equals("inherit") && text.matches("true|false")) {
            files.setInheritance(path, Boolean.parseBoolean(text));
        } else {
            throw new Refusal(SC_BAD_REQUEST, "Set permissions, or set inherit to true or false.");
        }
    }

    private static void describe(Permissions permissions, Element value) {
        if (permissions.creator() != null) {
            value.setAttribute("creator", permissions.creator().text());
        }
        for (Grant grant : permissions.grants()) {
            Element element = value.getOwnerDocument().createElementNS(Xml.OWN, "grant");
            element.setAttribute(wordFor(grant.to().kind()), grant.to().name());
            element.setAttribute("right", wordFor(grant.right()));
            if (!grant.from().equals(permissions.path())) {
                element.setAttribute("inherited", "true");
            }
            value.appendChild(element);
        }
    }

    /** Leaves out what is marked as inherited, so that a client can send back what it has read. */
    private static Map<Grantee, Right> grantsIn(Element property) throws IOException {
        Map<Grantee, Right> grants = new LinkedHashMap<>();
        for (Element grant : Xml.children(property)) {
            Optional<Right> right = Stream.of(Right.values())
                    .filter(each -> wordFor(each).equals(grant.getAttribute("right")))
                    .findFirst();
            boolean isGroup = grant.hasAttribute("group");
            if (!grant.getLocalName().equals("grant") || right.isEmpty() || isGroup == grant.hasAttribute("person")) {
                throw new Refusal(
                        SC_BAD_REQUEST, "Each grant has a group or a person, and a right: none, read, write or own.");
            } else if (!grant.getAttribute("inherited").equals("true")) {
                Grantee to = isGroup
                        ? Grantee.group(grant.getAttribute("group"))
                        : Grantee.person(Address.parse(grant.getAttribute("person")));
                grants.put(to, right.get());
            }
        }
        return grants;
    }

    private static String wordFor(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
