package org.cloister.cli.internal.mounts;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.time.InstantSource;
import java.util.Optional;
import org.cloister.cli.internal.mounts.Relay.Message;
import org.cloister.cli.internal.shell.Dialogue;
import org.cloister.cli.internal.shell.Exit;
import org.cloister.cli.internal.shell.Failure;
import org.cloister.cli.internal.shell.Resident;
import org.cloister.cli.internal.shell.Signals;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.User;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.usecase.Workspace;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.Mounts;

/** The process that {@code mount --background} leaves running. Until it has mounted, {@link Background} is its user. */
final class MountProcess implements User {
    private final Relay relay =
            new Relay(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    private volatile boolean alone;

    private MountProcess() {}

    static void main() {
        Signals.runAndExit(new MountProcess()::run);
    }

    @Override
    public Password profilePassword(boolean isNew) throws IOException {
        return ask(Message.PROFILE_PASSWORD);
    }

    @Override
    public void confirm(String question) throws IOException {
        relay.send(Message.CONFIRM, question);
        relay.text();
    }

    @Override
    public void notice(String message) {
        tell(Message.NOTICE, message);
    }

    private int run() {
        try {
            leaveTerminal();
            serve(MountRequest.receive(relay));
        } catch (InterruptedException signal) {
            // The mount has been closed, which locked it.
        } catch (IOException | RuntimeException | Error e) {
            Failure failure = Failure.of(e);
            tell(Message.FAILED, failure.exit().name(), failure.message());
            return failure.exit().code();
        }
        return Exit.DONE.code();
    }

    private void serve(MountRequest request) throws IOException, InterruptedException {
        try (Workspace workspace = new Workspace(request.home(), request.engine(), this, InstantSource.system());
                Mount mount = new Mounts(request.home())
                        .mount(
                                request.vault(),
                                request.options(),
                                intent -> unlock(workspace, request, intent),
                                this::notice)) {
            Mounted mounted = Mounted.of(mount);
            alone = true;
            relay.send(Message.MOUNTED, mounted.address(), mounted.readOnly(), mounted.pid());
            Resident.stay(mount::await);
        }
    }

    private OpenVault unlock(Workspace workspace, MountRequest request, Intent intent) throws IOException {
        try (Password password = request.asOwner() ? ask(Message.VAULT_PASSWORD) : null) {
            return workspace.vaults().open(request.vault(), password, request.team(), intent);
        }
    }

    private Password ask(Message secret) throws IOException {
        relay.send(secret);
        return Dialogue.take(relay.chars());
    }

    private void tell(Object... values) {
        try {
            if (!alone) {
                relay.send(values);
            }
        } catch (IOException e) {
            alone = true;
        }
    }

    /** Starts a session of its own, so that neither Ctrl-C nor closing the terminal reaches it. Windows has none. */
    @SuppressWarnings("restricted")
    private static void leaveTerminal() throws IOException {
        Linker linker = Linker.nativeLinker();
        Optional<MemorySegment> setsid = linker.defaultLookup().find("setsid");
        try {
            if (setsid.isPresent()) {
                linker.downcallHandle(setsid.get(), FunctionDescriptor.ofVoid()).invoke();
            }
        } catch (Throwable e) {
            throw new IOException("The mount could not leave the terminal. Run it without --background.", e);
        }
    }
}
