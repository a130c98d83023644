package org.cloister.bench.internal.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Unattended;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.Workspace;

/** A scratch folder, the stores in it, and the processes that use them. Nobody keeps their one password. */
final class Lab implements Closeable {
    private final Settings settings;
    private final String password = Id.random().toString();
    private final Scratch scratch;
    private final Processes processes;

    Lab(Settings settings) throws IOException {
        this.settings = settings;
        this.scratch = new Scratch(settings.dir());
        this.processes = new Processes(settings, scratch);
    }

    long seed() {
        return settings.seed();
    }

    void announce(Part part, Subject subject, int round, int rounds) {
        String step = round == 0 ? "warming up" : "round " + round + " of " + rounds;
        settings.progress().accept(part + ", " + subject.label() + ", " + step);
    }

    Path newPath(String kind) {
        return scratch.newPath(kind);
    }

    Path newFolder(String kind) throws IOException {
        return Files.createDirectory(newPath(kind));
    }

    /** The subject's empty vault, or whatever it has in place of one. */
    Path newStore(Subject subject) throws IOException {
        Path store = newFolder(subject.toString());
        switch (subject) {
            case PLAIN, RCLONE -> {}
            case GOCRYPTFS -> run(program("gocryptfs", "-init", "-q", store));
            default -> {
                try (Workspace workspace = workspace(subject)) {
                    workspace.vaults().create(store, subject.mode(), VaultCipher.SIV_GCM, this::password);
                }
            }
        }
        return store;
    }

    /** The caller closes it. */
    Workspace workspace(Subject subject) {
        return new Workspace(profile(), subject.engine(), new Unattended(password), InstantSource.system());
    }

    Password password() {
        return new Password(password.toCharArray());
    }

    /** What every process here gets on its standard input. */
    String passwordLine() {
        return password + "\n";
    }

    /** Returns the seconds that the process took. */
    double run(ProcessBuilder process) throws IOException {
        return processes.run(process, passwordLine()).seconds();
    }

    ProcessBuilder cloister(Subject subject, Object... words) {
        Stream<String> options =
                Stream.of("--password-file=-", "--engine=" + Objects.toString(subject.engine(), "auto"));
        return processes.cloister(
                profile(), Stream.concat(Stream.of(words), options).toArray());
    }

    ProcessBuilder help() {
        return processes.cloister(profile(), "--help");
    }

    /** Stock CryptoFS, with the Java, the options and the ahead-of-time cache that Cloister has. */
    ProcessBuilder stock(Object... words) {
        List<String> command = new ArrayList<>(settings.cloister());
        command.set(command.size() - 1, StockCryptoFs.class.getName());
        command.addAll(program(words).command());
        return new ProcessBuilder(command);
    }

    static ProcessBuilder program(Object... words) {
        return new ProcessBuilder(Stream.of(words).map(Object::toString).toArray(String[]::new));
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }

    private Path profile() {
        return scratch.path("profile");
    }
}
