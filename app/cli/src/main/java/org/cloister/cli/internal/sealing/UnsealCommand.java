package org.cloister.cli.internal.sealing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.Sealing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Decrypt what was sealed to a policy that you meet.",
            "A pipe gets each piece once it is verified: only exit code 0 says that it was all there. At a terminal, control characters are spelt out."
        },
        footer = {
            "  cloister unseal -o q3.xlsx q3.sealed",
            "  ssh meter cat today.sealed | cloister unseal --profile-password-file profile.txt"
        })
final class UnsealCommand implements Action {
    @Mixin
    Streams streams;

    @Override
    public Report run(Session session) throws IOException {
        Sealing sealing = session.workspace().sealing();
        AtomicReference<Sealing.Label> label = new AtomicReference<>();
        Json json = streams.unseal(session, (in, out) -> label.set(sealing.unseal(session.teamFolder(), in, out)));
        return SealingCommands.report(json, requireNonNull(label.get()));
    }
}
