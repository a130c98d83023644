package org.cloister.cli.internal;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.mounts.MountReports;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Engines;
import picocli.CommandLine.Command;

@Command(
        description = "Show which engines and mounts work here, why others do not, and what is mounted.",
        footer = {"  cloister doctor", "  cloister doctor --engine hardware      exits with 7 unless SGX works"})
final class DoctorCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        Engine engine = session.workspace().engine();
        List<Engines.Availability> engines = Engines.probe();
        Json json = new Json()
                .with("engine", engine.kind())
                .with("protected", engine.isProtected())
                .with("engines", engines.stream().map(DoctorCommand::toJson).toList())
                .with("profile", session.workspace().home())
                .with("java", Runtime.version());
        Report report = new Report(json)
                .table(List.of(
                        List.of(
                                "Engine",
                                engine.kind()
                                        + (engine.isProtected()
                                                ? ", which hides keys from this machine"
                                                : ", which is unprotected: it does not hide keys from this machine")),
                        List.of("Profile", session.workspace().home().toString()),
                        List.of("Java", Runtime.version().toString())))
                .line("")
                .table(engines.stream()
                        .map(each -> List.of(
                                each.kind().toString(),
                                each.isAvailable() ? "available" : "unavailable",
                                each.problem().orElse("")))
                        .toList());
        return MountReports.describe(report, json, session.mounts().list());
    }

    private static Json toJson(Engines.Availability engine) {
        return new Json()
                .with("name", engine.kind())
                .with("available", engine.isAvailable())
                .with("problem", engine.problem().orElse(null));
    }
}
