package org.cloister.cli.internal.sealing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.team.internal.model.Code;
import org.cloister.vault.internal.usecase.Sealing;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Encrypt a file or a pipe for whoever in a team meets a policy.",
            "It takes no password, and no more than the team's folder and code."
        },
        footer = {
            "  cloister seal --policy 'dept=finance and level>=3' -o q3.sealed q3.xlsx",
            "  sensor | cloister seal --attributes site=oslo,kind=meter > today.sealed",
            "  cloister seal --team ~/Sync/team --team-code 7GQ2M-0XK4D-9RTVB-H3N8C-5WZ1E \\",
            "      --policy auditor -o tip.sealed tip.txt"
        })
final class SealCommand implements Action {
    @Mixin
    TermsOptions terms;

    @Mixin
    Streams streams;

    @Option(
            names = "--team-code",
            paramLabel = "CODE",
            description = "With --team: the code of a team that this profile has not joined.")
    @Nullable
    Code teamCode;

    @Override
    public Report run(Session session) throws IOException {
        Terms sealedTo = terms.parse();
        Path team = session.teamFolder();
        Code code = teamCode;
        if (code != null && team == null) {
            throw CloisterException.invalidInput("--team-code needs --team DIR, to say where that team's folder is.");
        } else if (code == null && session.workspace().teams().list().isEmpty()) {
            throw CloisterException.invalidInput("This profile is in no team. To seal for one without joining it, give"
                    + " its folder with --team DIR and its code with --team-code CODE.");
        }
        Sealing sealing = session.workspace().sealing();
        AtomicReference<Sealing.Label> label = new AtomicReference<>();
        Json json = streams.seal(
                session,
                (in, out) -> label.set(
                        code == null
                                ? sealing.seal(team, sealedTo, in, out)
                                : sealing.seal(requireNonNull(team), code, sealedTo, in, out)));
        return SealingCommands.report(json, requireNonNull(label.get()));
    }
}
