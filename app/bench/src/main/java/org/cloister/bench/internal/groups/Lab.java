package org.cloister.bench.internal.groups;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.stream.Stream;
import org.cloister.bench.internal.Processes;
import org.cloister.bench.internal.Scratch;
import org.cloister.bench.internal.Settings;
import org.cloister.bench.internal.Unattended;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Workspace;

/** A scratch folder with an administrator's profile in it, under a password that nobody keeps. */
final class Lab implements Closeable {
    private final Settings settings;
    private final String password = Id.random().toString();
    private final Scratch scratch;
    private final Workspace workspace;

    Lab(Settings settings) throws IOException {
        this.settings = settings;
        this.scratch = new Scratch(settings.dir());
        this.workspace =
                new Workspace(newPath("profile"), settings.engine(), new Unattended(password), InstantSource.system());
    }

    Settings settings() {
        return settings;
    }

    /** The one engine that administrators and members, Cloister's and the baseline's, all use. */
    Engine engine() throws IOException {
        Proposer.requireAuthority(workspace.engine());
        return workspace.engine();
    }

    Path newPath(String kind) {
        return scratch.newPath(kind);
    }

    TeamView newTeam() throws IOException {
        return workspace.teams().create(newPath("team"), "Bench", null, true);
    }

    /** Runs a command as the administrator of a team, in a process of its own. */
    Processes.Outcome command(Path team, Object... words) throws IOException {
        Processes processes = new Processes(settings, scratch);
        Stream<String> options = Stream.of("--team=" + team, "--profile-password-file=-");
        Object[] line = Stream.concat(Stream.of(words), options).toArray();
        return processes.run(processes.cloister(workspace.home(), line), password + "\n");
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            workspace.close();
        }
    }
}
