package org.cloister.packaging.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The Java libraries' notices, from their own jars and POMs. The shaded jar keeps only one file of each name. */
final class Notices {
    private static final Pattern NOTICE =
            Pattern.compile("(?i)(META-INF/)?[\\w-]*(LICEN[CS]E|NOTICE|COPYING)[\\w-]*(\\.txt|\\.md)?");

    /** How POMs name each licence whose text scripts/package adds, and where. */
    private static final List<Map.Entry<String, String>> TEXTS = List.of(
            Map.entry(".*Apache.*2\\.0.*", "licenses/Apache-2.0"),
            Map.entry(".*\\bMIT\\b.*", "licenses/MIT"),
            Map.entry(".*AGPL.*3.*", "../LICENSE"),
            Map.entry(".*LGPL.*3.*", "licenses/LGPL-3 with licenses/GPL-3"),
            Map.entry("GPLv2\\+CE", "licenses/GPL-2-with-Classpath-Exception"));

    private Notices() {}

    /**
     * Writes {@code java/}, then the index {@code libraries.txt}.
     *
     * @throws IOException if a library would be shipped without the text of any of its licences
     */
    static void write(List<Library> libraries, Path folder) throws IOException {
        Set<String> entries = new LinkedHashSet<>();
        for (Library library : libraries) {
            entries.add(entry(library, folder));
        }
        Files.writeString(Files.createDirectories(folder).resolve("libraries.txt"), String.join("\n", entries));
    }

    private static String entry(Library library, Path folder) throws IOException {
        Pom pom = library.pom();
        List<String> licences = pom.inherited("licenses/license/name");
        List<String> texts = new ArrayList<>(extract(library, folder));
        if (texts.stream().noneMatch(name -> name.matches("(?i).*/(LICEN[CS]E|COPYING)[^/]*"))) {
            texts.addFirst(TEXTS.stream()
                    .filter(text -> licences.stream().anyMatch(licence -> licence.matches(text.getKey())))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElseThrow(() -> new IOException(library.coordinates() + " carries no licence, and names "
                            + licences + ". See whether Cloister may ship it, and add the text to Notices.")));
        }
        return library.coordinates() + "\n"
                + field("Licence", licences)
                + field("Text", texts)
                + field("Owner", pom.inherited("organization/name"))
                + field("Authors", pom.inherited("developers/developer/name"))
                + field("Home", pom.inherited("url[not(contains(., '${'))]"));
    }

    /** Copies the notices out of the jar, and returns where to. */
    private static List<String> extract(Library library, Path folder) throws IOException {
        List<String> copies = new ArrayList<>();
        try (ZipFile jar = new ZipFile(library.jar().toFile())) {
            for (ZipEntry entry : jar.stream()
                    .filter(each -> NOTICE.matcher(each.getName()).matches())
                    .toList()) {
                String copy =
                        "java/" + library.artifact() + "/" + entry.getName().replace("META-INF/", "");
                Files.createDirectories(folder.resolve("java", library.artifact()));
                try (InputStream text = jar.getInputStream(entry)) {
                    Files.copy(text, folder.resolve(copy), StandardCopyOption.REPLACE_EXISTING);
                }
                copies.add(copy);
            }
        }
        return copies;
    }

    private static String field(String name, List<String> values) {
        return values.isEmpty() ? "" : "  %-8s %s\n".formatted(name + ":", String.join("; ", values));
    }
}
