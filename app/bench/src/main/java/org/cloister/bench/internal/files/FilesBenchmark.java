package org.cloister.bench.internal.files;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cloister.bench.internal.Benchmark;
import org.cloister.bench.internal.Choices;
import org.cloister.bench.internal.Results;
import org.cloister.bench.internal.Settings;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.mount.FuseLibrary;
import org.jspecify.annotations.Nullable;

/** Large, random and small work on vaults and their peers. Subjects take turns, so that a slow spell hits them alike. */
public final class FilesBenchmark implements Benchmark {
    private static final Load FULL = new Load(1024L * Load.MIB, 10_000, 5);
    private static final Load USUAL = new Load(256L * Load.MIB, 2000, 3);

    private final Set<Part> parts;
    private final Set<Subject> subjects;
    private final boolean subjectsNamed;
    private final @Nullable Integer mebibytes;
    private final @Nullable Integer count;
    private final @Nullable Integer rounds;

    /** An empty list or a null stands for the usual. */
    public FilesBenchmark(
            List<String> parts,
            List<String> subjects,
            @Nullable Integer mebibytes,
            @Nullable Integer count,
            @Nullable Integer rounds)
            throws CloisterException {
        this.parts = Choices.named("--parts", parts, Part.class);
        this.subjects = Choices.named("--subjects", subjects, Subject.class);
        this.subjectsNamed = !subjects.isEmpty();
        this.mebibytes = Choices.number("--size", mebibytes);
        this.count = Choices.number("--count", count);
        this.rounds = Choices.number("--rounds", rounds);
    }

    @Override
    public Results run(Settings settings) throws IOException {
        Findings findings = new Findings();
        findings.note("Measured in " + settings.dir() + ". Reads come from the page cache.");
        try (Lab lab = new Lab(settings)) {
            for (Part part : parts) {
                Load load = load(part, settings.full());
                List<Subject> present = present(part, settings, findings);
                switch (part) {
                    case PROCESS -> new ProcessPart(lab, load).measure(present, findings);
                    case LIBRARY -> new LibraryPart(lab, load).measure(present, findings);
                    case MOUNT -> new MountPart(lab, load).measure(present, findings);
                    case START -> new StartPart(lab, load).measure(present, findings);
                }
            }
        }
        return findings.results();
    }

    /** Whole processes always get the full size: with less, starting up would be most of what is measured. */
    private Load load(Part part, boolean full) {
        Load usual = full ? FULL : USUAL;
        long bytes = part == Part.PROCESS ? FULL.bytes() : usual.bytes();
        return new Load(
                mebibytes == null ? bytes : (long) mebibytes * Load.MIB,
                requireNonNullElse(count, usual.count()),
                requireNonNullElse(rounds, usual.rounds()));
    }

    private List<Subject> present(Part part, Settings settings, Findings findings) {
        Optional<String> noFuse = part == Part.MOUNT ? FuseLibrary.problem() : Optional.empty();
        noFuse.ifPresent(findings::note);
        List<Subject> present = new ArrayList<>();
        for (Subject subject : subjects) {
            if (part.admits(subject) && isWanted(subject, settings)) {
                noFuse.map(_ -> "no FUSE")
                        .or(subject::problem)
                        .ifPresentOrElse(why -> findings.missing(part, subject, why), () -> present.add(subject));
            }
        }
        return present;
    }

    private boolean isWanted(Subject subject, Settings settings) {
        if (subjectsNamed || subject.engine() == null) {
            return true;
        }
        return settings.engine() != null
                ? subject.engine() == settings.engine()
                : subject != Subject.JVM || settings.full();
    }
}
