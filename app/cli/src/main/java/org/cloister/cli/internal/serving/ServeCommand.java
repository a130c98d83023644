package org.cloister.cli.internal.serving;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Resident;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.crypto.CloisterException;
import org.cloister.server.internal.webdav.FileServer;
import org.cloister.server.internal.webdav.ServerOptions;
import org.cloister.team.internal.model.Credential;
import org.cloister.vault.internal.usecase.CredentialFile;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.TeamView;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the WebDAV server for many users. */
@Command(
        description = {
            "Serve a vault over WebDAV and mutual TLS, to people who have a certificate of the team's.",
            "This machine sees all that they read and write. It stays until Ctrl-C or SIGTERM."
        },
        footer = {
            "  cloister serve ~/Sync/vault      by the auditor, on this machine only",
            "  cloister serve ~/Sync/vault --listen 0.0.0.0:8443 --certificate server.pem",
            "  cloister serve ~/Sync/vault --read-only --certificate replica.pem"
        })
public final class ServeCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Where to listen: 127.0.0.1:8443 unless told. Port 0 takes any that is free.")
    String listen = "127.0.0.1:8443";

    @Option(
            names = "--certificate",
            paramLabel = "FILE",
            description = "The .pem file of `team certificate server`. The auditor needs none on loopback.")
    @Nullable
    Path certificate;

    @Option(names = "--read-only", description = "Be a replica: change nothing in the vault's folder.")
    boolean readOnly;

    @Option(names = "--dedup", description = "Store equal uploads once.")
    boolean deduplicates;

    @Option(
            names = "--max-upload",
            paramLabel = "MIB",
            description = "The largest file to take: 16384 MiB unless told.")
    @Nullable
    Integer maxUploadMib;

    @Option(
            names = "--allow-auditor-alone",
            description = "Serve a two-person team, though its auditor alone can issue a certificate in anyone's name.")
    boolean allowsAuditorAlone;

    @Override
    public Report run(Session session) throws IOException {
        ServerOptions options = options();
        TeamView team = session.team();
        Credential own = certificate == null ? temporary(team, options.listen()) : CredentialFile.read(certificate);
        try (OpenVault open = session.open(vault.folder, readOnly ? Intent.READ : Intent.WRITE_WHEN_POSSIBLE);
                FileServer server = FileServer.start(open, team, own, options, session.output()::note)) {
            session.output()
                    .announce(new Report(new Json()
                                    .with("vault", vault.folder)
                                    .with("url", server.uri())
                                    .with("readOnly", readOnly)
                                    .with("pid", ProcessHandle.current().pid()))
                            .line(server.uri().toString())
                            .note("Serving " + vault.folder + (readOnly ? " read-only" : "") + " to " + team.name()
                                    + ". `cloister acl` says who may do what.")
                            .noteIf(
                                    team.duties().twoPerson(),
                                    "The auditor alone can issue a certificate in anyone's name, so what is served"
                                            + " is not under two people's control."));
            Resident.stay(server::await);
        } catch (InterruptedException signal) {
            // The ordinary way to end a server.
        }
        return new Report(new Json()).note("Stopped serving " + vault.folder + ".");
    }

    private ServerOptions options() throws CloisterException {
        if (readOnly && deduplicates) {
            throw CloisterException.invalidInput("A read-only server takes no uploads. Leave out --dedup.");
        } else if (maxUploadMib != null && maxUploadMib < 1) {
            throw CloisterException.invalidInput("--max-upload is a number of MiB, and at least 1.");
        }
        ServerOptions usual = ServerOptions.listeningOn(listen);
        long maxUpload = maxUploadMib == null ? usual.maxUploadBytes() : (long) maxUploadMib << 20;
        return new ServerOptions(usual.listen(), deduplicates, maxUpload, usual.patience(), allowsAuditorAlone);
    }

    private static Credential temporary(TeamView team, InetSocketAddress listen) throws IOException {
        if (!team.isAudited() || !listen.getAddress().isLoopbackAddress()) {
            throw CloisterException.invalidInput("Name this server's certificate with --certificate FILE. The team's"
                    + " auditor issues one with `cloister team certificate server HOST -o FILE.pem`.");
        }
        return team.certificates()
                .issueToThisProcess(List.of("localhost", listen.getAddress().getHostAddress()));
    }
}
