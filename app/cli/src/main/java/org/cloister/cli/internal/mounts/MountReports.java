package org.cloister.cli.internal.mounts;

import java.util.List;
import java.util.Optional;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.vault.internal.model.MountStatus;
import org.cloister.vault.internal.usecase.mount.Mounts;

/** Mounts, as commands show them. */
public final class MountReports {
    private MountReports() {}

    static Json toJson(MountStatus mount) {
        return new Json()
                .with("vault", mount.vault())
                .with("place", mount.place())
                .with("pid", mount.pid())
                .with("readOnly", mount.readOnlyBecause() != null)
                .with("problem", mount.readOnlyBecause())
                .with("openFiles", mount.openFiles())
                .with("notices", mount.notices());
    }

    /** Adds the ways of mounting, and the mounts that are running, to a report and to its JSON. */
    public static Report describe(Report report, Json json, List<MountStatus> running) {
        Optional<String> problem = Mounts.fuseProblem();
        json.with("mounts", List.of(way("fuse", problem), way("webdav", Optional.empty())))
                .with("mounted", running.stream().map(MountReports::toJson).toList());
        report.line("")
                .table(List.of(
                        List.of("fuse", problem.isEmpty() ? "available" : "unavailable", problem.orElse("")),
                        List.of("webdav", "available", "")));
        for (MountStatus mount : running) {
            report.line("")
                    .line(mount.vault() + " is mounted" + (mount.readOnlyBecause() == null ? "" : " read-only") + " at "
                            + mount.place() + " (process " + mount.pid() + ")");
            mount.openFiles().forEach(file -> report.line("  Open: " + file));
            mount.notices().forEach(notice -> report.line("  " + notice));
        }
        return report;
    }

    private static Json way(String name, Optional<String> problem) {
        return new Json()
                .with("name", name)
                .with("available", problem.isEmpty())
                .with("problem", problem.orElse(null));
    }
}
