package org.cloister.packaging.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoticesTest {
    @TempDir
    Path repository;

    @TempDir
    Path notices;

    @Test
    void licenceFilesOfTheSameNameAreAllKept() throws IOException {
        write(library("one", "", "META-INF/LICENSE"), library("two", "", "META-INF/LICENSE"));

        assertThat(notices.resolve("java/one/LICENSE")).hasContent("from one");
        assertThat(notices.resolve("java/two/LICENSE")).hasContent("from two");
    }

    @Test
    void aLibraryWithoutTheTextGetsThatOfTheLicenceThatItsParentNames() throws IOException {
        library("family", licence("The MIT License"), "A.class");
        write(library(
                "child",
                "<parent><groupId>org.example</groupId><artifactId>family</artifactId><version>1</version></parent>",
                "META-INF/NOTICE"));

        assertThat(notices.resolve("libraries.txt")).hasContent("""
                org.example:child:1
                  Licence: The MIT License
                  Text:    licenses/MIT; java/child/NOTICE
                """);
    }

    @Test
    void anUnknownLicenceWithoutItsTextStopsTheBuild() throws IOException {
        Path jar = library("odd", licence("All rights reserved"), "License.class");

        assertThatIOException().isThrownBy(() -> write(jar)).withMessageContaining("org.example:odd:1");
        assertThat(notices.resolve("libraries.txt")).doesNotExist();
    }

    private void write(Path... jars) throws IOException {
        Notices.write(Library.othersOn(List.of(jars), repository), notices);
    }

    private static String licence(String name) {
        return "<licenses><license><name>" + name + "</name></license></licenses>";
    }

    private Path library(String name, String pom, String entry) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("org/example", name, "1"));
        Files.writeString(
                folder.resolve(name + "-1.pom"),
                "<project xmlns='http://maven.apache.org/POM/4.0.0'>" + pom + "</project>");
        Path jar = folder.resolve(name + "-1.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(("from " + name).getBytes(UTF_8));
        }
        return jar;
    }
}
