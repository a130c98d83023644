package org.cloister.bench.internal.serve;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.InstantSource;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Unattended;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.Workspace;

/** A scratch folder with one profile in it, and the processes that use it. Nobody keeps their one password. */
final class Lab implements Closeable {
    private final Settings settings;
    private final String password = Id.random().toString();
    private final Scratch scratch;
    private final Processes processes;
    private final Workspace workspace;

    Lab(Settings settings) throws IOException {
        this.settings = settings;
        this.scratch = new Scratch(settings.dir());
        this.processes = new Processes(settings, scratch);
        this.workspace =
                new Workspace(newPath("profile"), settings.engine(), new Unattended(password), InstantSource.system());
    }

    void announce(String step) {
        settings.progress().accept(step);
    }

    Workspace workspace() {
        return workspace;
    }

    Processes processes() {
        return processes;
    }

    Path newPath(String kind) {
        return scratch.newPath(kind);
    }

    Password password() {
        return new Password(password.toCharArray());
    }

    /** Runs {@code cloister serve} as the vault's owner. */
    Daemon serve(Path vault, Path team, Path credential) throws IOException {
        InetSocketAddress address = Daemon.freeAddress();
        ProcessBuilder command = processes.cloister(
                workspace.home(),
                "serve",
                vault,
                "--team=" + team,
                "--certificate=" + credential,
                "--listen=" + Site.HOST + ":" + address.getPort(),
                "--password-file=-",
                "--engine=" + workspace.engine().kind());
        return new Daemon(command, password + "\n", address, newPath("log"));
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            workspace.close();
        }
    }
}
