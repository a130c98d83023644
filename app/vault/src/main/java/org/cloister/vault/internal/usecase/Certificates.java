package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.team.internal.certificates.Doorkeeper;
import org.cloister.team.internal.certificates.TlsIssuer;
import org.cloister.team.internal.certificates.TlsLedger;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Credential;
import org.cloister.team.internal.model.TlsCertificate;
import org.cloister.team.internal.tls.Pem;

/** A team's TLS certificates, for servers and for people without the app. Only its auditor issues and revokes them. */
public final class Certificates {
    private final Workspace workspace;
    private final KnownTeam known;

    Certificates(Workspace workspace, KnownTeam known) {
        this.workspace = workspace;
        this.known = known;
    }

    /** The person need not be enrolled. */
    public Credential issueToClient(Address address, Duration life) throws IOException {
        return asIssuer(issuer -> issuer.toClient(address, life, _ -> {}));
    }

    /** The same, into a file. If that cannot be written, nothing is issued. */
    public Credential issueToClient(Address address, Duration life, CredentialFile file) throws IOException {
        return asIssuer(issuer -> file.fill(workspace, recipient -> issuer.toClient(address, life, recipient)));
    }

    public Credential issueToServer(List<String> hosts, Duration life) throws IOException {
        return asIssuer(issuer -> issuer.toServer(hosts, life, _ -> {}));
    }

    public Credential issueToServer(List<String> hosts, Duration life, CredentialFile file) throws IOException {
        return asIssuer(issuer -> file.fill(workspace, recipient -> issuer.toServer(hosts, life, recipient)));
    }

    /** For a server that the auditor runs in this process. It is not listed, so the caller must not store it. */
    public Credential issueToThisProcess(List<String> hosts) throws IOException {
        return asIssuer(issuer -> issuer.toThisProcess(hosts));
    }

    /** Revokes the certificate that has a serial number, or all of an address or a host, and returns them. */
    public List<TlsCertificate> revoke(String serialOrName) throws IOException {
        return asIssuer(issuer -> issuer.revoke(serialOrName));
    }

    public List<TlsCertificate> list() throws IOException {
        return new TlsLedger(known)
                .list(Team.read(known).current(), workspace.clock().instant());
    }

    /** The certificate that clients must trust to know the team's servers. It is no secret. */
    public String authorityPem() throws IOException {
        StringBuilder text = new StringBuilder();
        for (X509Certificate authority : new TlsLedger(known).authorities()) {
            text.append(Pem.encode(authority));
        }
        if (text.isEmpty()) {
            throw CloisterException.invalidInput("The team " + known.name() + " has no certificates yet, or none has"
                    + " arrived. Its auditor issues the first with `cloister team certificate client` or `server`.");
        }
        return text.toString();
    }

    /** For a server, which asks it about each request. */
    public Doorkeeper doorkeeper() throws IOException {
        return new Doorkeeper(known, workspace.clock());
    }

    private <T> T asIssuer(Roles.Task<TlsIssuer, T> task) throws IOException {
        if (!workspace.profile().audits(known)) {
            throw CloisterException.noAccess(
                    "This profile is not the auditor of " + known.name() + ". Ask the team's auditor to do this.");
        }
        Engine engine = workspace.engine();
        try (Key key = workspace.keys().auditorKey(engine)) {
            return task.run(new TlsIssuer(
                    known, engine, key, workspace.clock().instant().truncatedTo(ChronoUnit.SECONDS)));
        }
    }
}
