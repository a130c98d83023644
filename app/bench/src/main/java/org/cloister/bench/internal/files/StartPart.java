package org.cloister.bench.internal.files;

import static java.util.Objects.requireNonNull;
import static org.cloister.bench.internal.files.Lab.program;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.vault.internal.disk.Disk;

/** Times commands that do next to nothing, beside a Java program that does nothing at all. */
final class StartPart {
    /** Where the launcher is, if this process came from it. */
    private static final String LAUNCHER = "cloister.launcher";

    /** These take so little that a round holds several. */
    private static final int HELPS_PER_ROUND = 5;

    static final class Nothing {
        private Nothing() {}

        public static void main(String[] args) {}
    }

    private final Lab lab;
    private final Load load;

    StartPart(Lab lab, Load load) {
        this.lab = lab;
        this.load = load;
    }

    void measure(List<Subject> subjects, Findings findings) throws IOException {
        String launcher = System.getProperty(LAUNCHER);
        if (launcher == null) {
            findings.note("`cloister --help` was timed without the launcher, since this run did not come from it.");
        }
        ProcessBuilder help = launcher == null ? lab.help() : program(launcher, "--help");
        ProcessBuilder bare = bareJvm();
        for (int i = 0; i < HELPS_PER_ROUND * load.rounds(); i++) {
            findings.add(Part.START, Subject.PLAIN, load, Map.of(Measure.BARE_JVM, lab.run(bare)));
            findings.add(Part.START, Subject.SOFTWARE, load, Map.of(Measure.HELP, lab.run(help)));
        }
        for (Subject subject : subjects) {
            Path store = lab.newStore(subject);
            for (int round = 1; round <= load.rounds(); round++) {
                lab.announce(Part.START, subject, round, load.rounds());
                double info = lab.run(lab.cloister(subject, "info", store));
                double ls = lab.run(lab.cloister(subject, "ls", store));
                findings.add(Part.START, subject, load, Map.of(Measure.INFO, info, Measure.LS, ls));
            }
        }
    }

    /** The class lies in a folder by itself: opening Cloister's jar is part of what is compared with it. */
    private ProcessBuilder bareJvm() throws IOException {
        String name = Nothing.class.getName().replace('.', '/') + ".class";
        Path classes = lab.newFolder("classes");
        Files.createDirectories(Disk.parentOf(classes.resolve(name)));
        try (InputStream code = requireNonNull(Nothing.class.getResourceAsStream("/" + name))) {
            Files.copy(code, classes.resolve(name));
        }
        return program(
                Path.of(System.getProperty("java.home"), "bin", "java"), "-cp", classes, Nothing.class.getName());
    }
}
