package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Change this profile's password. Its keys stay the same.",
        footer = {
            "  cloister profile passwd",
            "  cloister profile passwd --profile-password-file old.txt --new-password-file new.txt"
        })
final class ProfilePasswdCommand implements Action {
    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        session.workspace()
                .recovery()
                .changeProfilePassword(() -> session.dialogue().newPassword(Secret.NEW));
        return new Report(new Json().with("profile", session.workspace().home()))
                .line("Changed the password of the profile in "
                        + session.workspace().home() + ".")
                .note("A backup of the profile still opens with the old one.");
    }
}
