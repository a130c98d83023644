package org.cloister.bench.internal.files;

import static org.cloister.bench.internal.files.Lab.program;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the workload through each subject's mount, once that has warmed up, and watches the mount's memory. */
final class MountPart {
    /** A plain folder has no mount. */
    private record Place(
            Subject subject, Path root, @Nullable Mounted mount, double warmPeak) {}

    private final Lab lab;
    private final Load load;

    MountPart(Lab lab, Load load) {
        this.lab = lab;
        this.load = load;
    }

    void measure(List<Subject> subjects, Findings findings) throws IOException {
        try (Closer closer = Closer.create()) {
            List<Place> places = new ArrayList<>();
            for (Subject subject : subjects) {
                lab.announce(Part.MOUNT, subject, 0, load.rounds());
                places.add(prepare(subject, closer));
            }
            for (int round = 1; round <= load.rounds(); round++) {
                for (Place place : places) {
                    lab.announce(Part.MOUNT, place.subject(), round, load.rounds());
                    findings.add(Part.MOUNT, place.subject(), load, run(place.subject(), place.root(), load));
                }
            }
            for (Place place : places) {
                Mounted mount = place.mount();
                if (mount != null) {
                    double peak = mount.peakBytes();
                    var memory = Map.of(Measure.MEMORY, peak, Measure.MEMORY_GROWTH, peak / place.warmPeak());
                    findings.add(Part.MOUNT, place.subject(), load, memory);
                }
            }
        }
    }

    private Place prepare(Subject subject, Closer closer) throws IOException {
        Path store = lab.newStore(subject);
        if (subject == Subject.PLAIN) {
            run(subject, store, load.forWarmingUp());
            return new Place(subject, store, null, 0);
        }
        Path folder = lab.newFolder("mount");
        ProcessBuilder server = switch (subject) {
            case CRYPTOFS -> lab.stock("mount", store, folder);
            case GOCRYPTFS -> program("gocryptfs", "-fg", "-q", "-nosyslog", store, folder);
            default -> lab.cloister(subject, "mount", store, folder);
        };
        Mounted mount = closer.register(new Mounted(server, folder, lab.newPath("stderr")));
        mount.unlock(lab.passwordLine());
        run(subject, folder, load.forWarmingUp());
        return new Place(subject, folder, mount, mount.peakBytes());
    }

    private Map<Measure, Double> run(Subject subject, Path root, Load amount) throws IOException {
        return new Workload(root, amount, lab.seed(), subject == Subject.PLAIN ? _ -> {} : this::evict).run();
    }

    /** Drops the kernel's pages of the cleartext. Those of the ciphertext stay, as a plain file's do. */
    private void evict(Path file) throws IOException {
        lab.run(program("dd", "if=" + file, "iflag=nocache", "count=0"));
    }
}
