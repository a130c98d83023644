package org.cloister.cli.internal.mounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import org.cloister.cli.internal.shell.Blocking;
import org.cloister.cli.internal.shell.Dialogue;
import org.cloister.cli.internal.shell.Exit;
import org.cloister.cli.internal.shell.Failure;
import org.cloister.cli.internal.shell.Relaunch;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.vault.internal.usecase.mount.MountOptions;

/**
 * Starts a {@link MountProcess}, and stands in for the user until it has mounted. Passwords reach it through a pipe, and
 * only when it asks. It inherits no stream, so a script that captures this command's output does not wait for the mount.
 */
final class Background {
    private final Session session;

    Background(Session session) {
        this.session = session;
    }

    Mounted mount(Path vault, MountOptions options) throws IOException {
        MountRequest request = new MountRequest(
                session.workspace().home(),
                session.wantedEngine(),
                vault,
                session.teamFolder(),
                session.actsAsOwner(vault),
                options);
        session.workspace().vaults().info(vault);
        // From the root, it keeps no disk busy. Of several, that of Java is sure to be there.
        Process process = new ProcessBuilder(Relaunch.command(MountProcess.class))
                .directory(
                        requireNonNull(Path.of(System.getProperty("java.home")).getRoot())
                                .toFile())
                .start();
        Relay relay = new Relay(process.getInputStream(), process.getOutputStream());
        try {
            request.send(relay);
            return converse(relay);
        } catch (EOFException e) {
            String said = new String(Blocking.call(process.getErrorStream()::readAllBytes), UTF_8);
            throw new IOException(("The mount's process ended before it had mounted. " + said).strip(), e);
        } catch (IOException | RuntimeException e) {
            process.destroy();
            throw e;
        }
    }

    private Mounted converse(Relay relay) throws IOException {
        Dialogue dialogue = session.dialogue();
        while (true) {
            switch (Relay.Message.valueOf(Blocking.call(relay::text))) {
                case VAULT_PASSWORD -> relay.sendAndWipe(dialogue.characters(Secret.VAULT));
                case PROFILE_PASSWORD -> relay.sendAndWipe(dialogue.characters(Secret.PROFILE));
                case CONFIRM -> {
                    dialogue.confirm(relay.text());
                    relay.send(true);
                }
                case NOTICE -> dialogue.notice(relay.text());
                case MOUNTED -> {
                    return new Mounted(relay.text(), Boolean.parseBoolean(relay.text()), Long.parseLong(relay.text()));
                }
                case FAILED -> throw new Failure.Relayed(Exit.valueOf(relay.text()), relay.text());
            }
        }
    }
}
