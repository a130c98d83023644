package org.cloister.server.internal.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.server.internal.monitor.MonitorParsers;
import org.cloister.vault.internal.usecase.acl.Office;
import org.cloister.vault.internal.webdav.DavParser;
import org.cloister.vault.internal.webdav.Refusal;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** What comes over a network: WebDAV requests, a user's paths and changes of rights, and the monitor's messages. */
class ServerFuzzTest extends FuzzTarget {
    private static final String FILE = "/kim.txt";
    private static final String[] RIGHTS = {
        "<inherit xmlns='urn:cloister'> true </inherit>",
        "<permissions xmlns='urn:cloister'><grant group='staff' right='read' inherited='true'/>"
                + "<grant person='Lu@example.org' right='own'/><grant group='staff' right='none'/></permissions>"
    };

    @Override
    protected List<Parser> parsers(Path scratch) throws Exception {
        Office office = closedAtEnd(new Office(scratch.resolve("office"), false));
        Office.put(office.kim, FILE, "data");
        DocumentBuilder xml = DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder();
        xml.setErrorHandler(new DefaultHandler());

        List<Parser> parsers = new ArrayList<>(MonitorParsers.all());
        parsers.addAll(closedAtEnd(new DavParser(scratch.resolve("dav"))).parsers());
        parsers.add(new Parser("rights", 50, texts(RIGHTS), input -> setRights(office, xml, text(input))));
        parsers.add(new Parser("path", 50, texts(FILE, "/a/b", "/.cloister-reserved/permissions"), input -> {
            assertThat(office.kim.find(text(input)).map(found -> found.path()).orElse("/"))
                    .isIn("/", FILE);
            assertThat(office.max.find(text(input)).map(found -> found.path()).orElse("/"))
                    .isEqualTo("/");
        }));
        return parsers;
    }

    /** Whatever was set can be shown, and what is shown can be set again. */
    private static void setRights(Office office, DocumentBuilder xml, String text) throws IOException {
        Element property;
        try {
            property = xml.parse(new InputSource(new StringReader(text.replace("<!", ""))))
                    .getDocumentElement();
        } catch (SAXException e) {
            throw CloisterException.invalidInput("The server's own parser refuses this.");
        }
        RightsProperties rights = new RightsProperties(office.kim, FILE);
        try {
            rights.set(property);
        } catch (Refusal refusal) {
            throw CloisterException.invalidInput(refusal.getMessage());
        }
        Element shown = accepted(rights.get(property, xml.newDocument()));
        assertThatCode(() -> rights.set(shown)).doesNotThrowAnyException();
        office.acl.setRights(FILE, Map.of());
        office.acl.setInheritance(FILE, true);
    }
}
