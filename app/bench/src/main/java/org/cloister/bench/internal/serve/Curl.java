package org.cloister.bench.internal.serve;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cloister.bench.internal.Processes;
import org.cloister.vault.internal.disk.Disk;

/** The client of large transfers, as a process for each. It ignores the user's own settings and proxies. */
final class Curl {
    private final Processes processes;
    private final List<String> words;
    private final Path folder;

    Curl(Path program, Processes processes, Site site) throws IOException {
        this.processes = processes;
        this.words = List.of(
                program.toString(),
                "--disable",
                "--globoff",
                "--noproxy",
                "*",
                "--silent",
                "--show-error",
                "--fail",
                "--http1.1",
                "--cacert",
                site.authorityFile().toString(),
                "--cert",
                // A colon would start a password, so the file is named from its own folder.
                "./" + site.clientFile().getFileName());
        this.folder = Disk.parentOf(site.clientFile());
    }

    /** Returns the seconds that it took. What it gets is dropped, unless an option names a file. */
    double run(URI uri, String... options) throws IOException {
        ProcessBuilder curl = new ProcessBuilder(new ArrayList<>(words)).directory(folder.toFile());
        curl.command().addAll(List.of(options));
        curl.command().add(uri.toString());
        return processes.run(curl, "").seconds();
    }
}
