package org.cloister.cli.internal.mounts;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.model.MountStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Unmount a vault and wipe its keys from memory.",
            "If files are open it names them, and refuses. It also clears what a killed mount has left."
        },
        footer = {"  cloister lock ~/Sync/vault", "  cloister lock ~/Vault --force"})
final class LockCommand implements Action {
    @Parameters(index = "0", paramLabel = "VAULT|DIR", description = "The vault's folder, or where it is mounted.")
    Path place;

    @Option(names = "--force", description = "Lock although files are open. What programs have not saved is lost.")
    boolean force;

    @Override
    public Report run(Session session) throws IOException {
        Optional<MountStatus> locked = session.mounts().lock(place, force);
        Report report = new Report(new Json()
                .with("changed", locked.isPresent())
                .with("mount", locked.map(MountReports::toJson).orElse(null)));
        if (locked.isEmpty()) {
            return report.line("Nothing is mounted from or on " + place + ".");
        }
        locked.get().notices().forEach(notice -> report.note("While it was mounted: " + notice));
        locked.get().openFiles().forEach(file -> report.note("Was open: " + file));
        return report.line("Locked " + locked.get().vault() + ".");
    }
}
