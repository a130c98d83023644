package org.cloister.cli.internal.mounts;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Resident;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.crypto.CloisterException;
import org.cloister.vault.internal.usecase.mount.Mount;
import org.cloister.vault.internal.usecase.mount.MountOptions;
import org.cloister.vault.internal.usecase.mount.Mounts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show a vault's files in a folder, or over WebDAV, for any program to use.",
            "It stays until `cloister lock`, Ctrl-C or SIGTERM."
        },
        footer = {
            "  cloister mount ~/Sync/vault ~/Vault --background --idle 30m",
            "  cloister mount ~/Sync/vault --webdav 0      without FUSE; prints a URL with credentials"
        })
final class MountCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "An empty or new folder, not synced.")
    @Nullable
    Path folder;

    @Option(
            names = "--webdav",
            paramLabel = "PORT",
            description = "Serve on this port of 127.0.0.1 instead; 0 takes any that is free.")
    @Nullable
    Integer port;

    @Option(names = "--read-only", description = "Change nothing in the vault's folder.")
    boolean readOnly;

    @Option(
            names = "--idle",
            paramLabel = "DURATION",
            description = "Lock after this long unused with no file open, such as 90s, 15m or 1h30m.")
    @Nullable
    Duration idle;

    @Option(names = "--background", description = "Return once it is mounted.")
    boolean background;

    @Override
    public Report run(Session session) throws IOException {
        MountOptions options = new MountOptions(target(), readOnly, idle);
        if (folder != null) {
            Path userHome = Path.of(System.getProperty("user.home"));
            Mounts.warningFor(folder, userHome).ifPresent(session.output()::note);
        }
        if (background) {
            session.mounts().prepare(vault.folder, options);
            return report(new Background(session).mount(vault.folder, options));
        }
        try (Mount mount = session.mounts()
                .mount(vault.folder, options, intent -> session.open(vault.folder, intent), session.output()::note)) {
            session.output().announce(report(Mounted.of(mount)));
            try {
                Resident.stay(mount::await);
            } catch (InterruptedException signal) {
                // The ordinary way to end a mount. Closing locks it.
            }
        }
        return new Report(new Json()).note("Locked " + vault.folder + ".");
    }

    private MountOptions.Target target() throws CloisterException {
        if (folder != null && port == null) {
            return new MountOptions.Folder(folder.toAbsolutePath());
        } else if (folder != null || port == null) {
            throw CloisterException.invalidInput("Name either a folder to mount on, or --webdav PORT.");
        } else if (port < 0 || port > 0xffff) {
            throw CloisterException.invalidInput("A port is a number up to 65535, or 0 for any that is free.");
        }
        return new MountOptions.WebDav(port);
    }

    private Report report(Mounted mounted) {
        String said = "Mounted " + vault.folder + (mounted.readOnly() ? " read-only" : "");
        Report report = new Report(new Json()
                .with("vault", vault.folder)
                .with("mountpoint", port == null ? mounted.address() : null)
                .with("url", port == null ? null : mounted.address())
                .with("readOnly", mounted.readOnly())
                .with("pid", mounted.pid()));
        return port == null
                ? report.line(said + " on " + mounted.address() + ".")
                : report.line(mounted.address()).note(said + ". Whoever has this URL can use it until it is locked.");
    }
}
