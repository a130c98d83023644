package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Recovery;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Discard this profile's keys, when its password is lost.",
            "It says what would be lost, and asks first. The teams and vaults that it has pinned stay pinned, and no vault or team folder is touched."
        },
        footer = "  cloister profile reset")
final class ProfileResetCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        Recovery.Reset reset = session.workspace().recovery().resetProfile();
        Path home = session.workspace().home();
        return new Report(new Json()
                        .with("profile", home)
                        .with("changed", reset.changed())
                        .with("teamsToRejoin", reset.teamsToRejoin()))
                .line(
                        reset.changed()
                                ? "Discarded the keys of the profile in " + home + "."
                                : "The profile in " + home + " has no keys to discard.")
                .noteIf(
                        !reset.teamsToRejoin().isEmpty(),
                        "Run `cloister team join` again for " + String.join(" and ", reset.teamsToRejoin())
                                + ". Its old device stays enrolled: if someone may have a copy of this profile, tell"
                                + " the administrator.");
    }
}
