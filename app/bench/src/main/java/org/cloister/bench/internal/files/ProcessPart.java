package org.cloister.bench.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cloister.bench.internal.files.Lab.program;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.bench.internal.Noise;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.vault.internal.disk.Disk;

/** Copies one large file in and out by whole processes. The clock stops when what they wrote is on the disk. */
final class ProcessPart {
    private static final String NAME = "large";

    private final Lab lab;
    private final Load load;
    private final Noise noise;

    ProcessPart(Lab lab, Load load) {
        this.lab = lab;
        this.load = load;
        this.noise = new Noise(lab.seed());
    }

    void measure(List<Subject> subjects, Findings findings) throws IOException {
        Path source = lab.newFolder("source").resolve(NAME);
        noise.create(source, 0, load.bytes(), true);
        for (int round = 1; round <= load.rounds(); round++) {
            for (Subject subject : subjects) {
                lab.announce(Part.PROCESS, subject, round, load.rounds());
                findings.add(Part.PROCESS, subject, load, inAndOut(subject, source));
            }
        }
        Files.delete(source);
    }

    private Map<Measure, Double> inAndOut(Subject subject, Path source) throws IOException {
        Path store = lab.newStore(subject);
        Path out = lab.newFolder("out");
        Scratch.sync(store);
        double put = lab.run(put(subject, store, source)) + Stopwatch.seconds(() -> Scratch.sync(store));
        double get = lab.run(get(subject, store, out)) + Stopwatch.seconds(() -> Scratch.sync(out));
        noise.check(out.resolve(NAME), 0, load.bytes());
        Disk.deleteTree(store);
        Disk.deleteTree(out);
        return Map.of(Measure.PUT, load.bytes() / put, Measure.GET, load.bytes() / get);
    }

    private ProcessBuilder put(Subject subject, Path store, Path source) throws IOException {
        return switch (subject) {
            case PLAIN -> plainCopy(source, store.resolve(NAME));
            case CRYPTOFS -> lab.stock("put", store, source, NAME);
            case RCLONE -> rcloneCopy(store, source, "crypt:");
            default -> lab.cloister(subject, "put", store, source, "/");
        };
    }

    private ProcessBuilder get(Subject subject, Path store, Path out) throws IOException {
        return switch (subject) {
            case PLAIN -> plainCopy(store.resolve(NAME), out.resolve(NAME));
            case CRYPTOFS -> lab.stock("get", store, NAME, out.resolve(NAME));
            case RCLONE -> rcloneCopy(store, "crypt:" + NAME, out);
            default -> lab.cloister(subject, "get", store, NAME, out);
        };
    }

    /** Unlike {@code cp}, this never shares blocks with the source. */
    private static ProcessBuilder plainCopy(Path from, Path to) {
        return program("dd", "if=" + from, "of=" + to, "bs=" + Load.MIB);
    }

    /** The remote exists in the environment alone, and none of the user's settings apply. */
    private ProcessBuilder rcloneCopy(Path store, Object from, Object to) throws IOException {
        ProcessBuilder copy = rclone("copy", from, to);
        copy.environment().put("RCLONE_CONFIG_CRYPT_TYPE", "crypt");
        copy.environment().put("RCLONE_CONFIG_CRYPT_REMOTE", store.toString());
        copy.environment().put("RCLONE_CONFIG_CRYPT_PASSWORD", obscuredPassword());
        return copy;
    }

    private String obscuredPassword() throws IOException {
        Process obscure = rclone("obscure", "-").start();
        try (OutputStream in = obscure.getOutputStream()) {
            in.write(lab.passwordLine().getBytes(UTF_8));
        }
        return new String(obscure.getInputStream().readAllBytes(), UTF_8).strip();
    }

    private ProcessBuilder rclone(Object... words) {
        ProcessBuilder builder = program(words);
        builder.command().addFirst("rclone");
        builder.environment().keySet().removeIf(name -> name.startsWith("RCLONE_"));
        builder.environment().put("RCLONE_CONFIG", lab.newPath("rclone.conf").toString());
        return builder;
    }
}
