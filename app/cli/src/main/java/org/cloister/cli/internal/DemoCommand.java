package org.cloister.cli.internal;

import java.io.IOException;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import picocli.CommandLine.Command;

@Command(
        description = {
            "See a vault shared with a group, and a member removed.",
            "It runs real commands for three people in a scratch folder, checks each outcome, and removes the folder. Your own profile is not touched."
        },
        footer = {"  cloister demo", "  cloister demo --engine simulation"})
final class DemoCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        Engine engine = session.workspace().engine();
        boolean hasTeams = engine.kind() != EngineKind.JVM;
        try (DemoStage stage = new DemoStage(session.output(), engine.kind())) {
            DemoStory story = new DemoStory(stage);
            session.output()
                    .lines(List.of("Real commands, on the " + engine.kind()
                            + " engine, in a scratch folder. Passwords are random, and piped in."));
            story.fillVault();
            if (hasTeams) {
                story.enrol(engine.isProtected());
                story.share();
                story.remove();
            }
            return new Report(new Json()
                            .with("engine", engine.kind())
                            .with("complete", hasTeams)
                            .with("steps", stage.steps()))
                    .line("")
                    .line(
                            "All " + stage.steps().size()
                                    + " commands did what they should, and the scratch folder is gone. To start: cloister create --help")
                    .noteIf(
                            !hasTeams,
                            "Sharing and removal were not shown: creating a team needs a native engine, and this run had only jvm. `cloister doctor` says which work here, and why not.");
        }
    }
}
