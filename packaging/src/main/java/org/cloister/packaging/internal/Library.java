package org.cloister.packaging.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** A jar in Maven's local repository, whose folders give its coordinates. */
record Library(Path repository, Path jar) {
    /** Those on a class path that are not Cloister's own, sorted. */
    static List<Library> othersOn(List<Path> classPath, Path repository) {
        return classPath.stream()
                .filter(entry -> entry.startsWith(repository))
                .map(jar -> new Library(repository, jar))
                .filter(library -> !library.group().equals("org.cloister"))
                .sorted(Comparator.comparing(Library::coordinates))
                .toList();
    }

    String group() {
        Path place = repository.relativize(jar);
        return place.subpath(0, place.getNameCount() - 3).toString().replace(File.separatorChar, '.');
    }

    String artifact() {
        return jar.getName(jar.getNameCount() - 3).toString();
    }

    String version() {
        return jar.getName(jar.getNameCount() - 2).toString();
    }

    String coordinates() {
        return group() + ":" + artifact() + ":" + version();
    }

    Pom pom() throws IOException {
        return new Pom(repository, group(), artifact(), version());
    }
}
