package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Credential;
import org.cloister.team.internal.model.TlsCertificate;
import org.cloister.vault.internal.usecase.CredentialFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Issue, list and revoke the TLS certificates of `cloister serve` and its users.",
        footer = {
            "  cloister team certificate client kim@example.org -o kim.p12",
            "  cloister team certificate server files.example.org -o server.pem"
        })
final class TeamCertificateCommand {
    /** The options of the commands that issue. */
    static final class Issue {
        @Option(
                names = {"-o", "--output"},
                required = true,
                paramLabel = "FILE",
                description = "A new file for the key and certificate: NAME.pem, or NAME.p12 under a password.")
        Path path;

        @Option(names = "--days", paramLabel = "N", description = "How long it lasts: 365, or up to 824.")
        Integer days = 365;

        @Option(
                names = Secret.NEW_OPTION,
                paramLabel = "FILE",
                description = "The password of a .p12 is this file's first line; - is standard input.")
        @Nullable
        String passwordFile;

        CredentialFile file(Session session) throws IOException {
            return new CredentialFile(path, () -> session.dialogue().newPassword(Secret.NEW));
        }

        Report report(Credential issued, List<String> names, CredentialFile file) {
            Instant expires = issued.certificate().getNotAfter().toInstant();
            return new Report(new Json()
                            .with("serial", issued.serial())
                            .with("names", names)
                            .with("expires", expires)
                            .with("output", path))
                    .line("Wrote certificate " + issued.serial() + " for " + String.join(", ", names) + " to " + path
                            + ". It expires " + Text.time(expires) + ".")
                    .note(
                            file.isEncrypted()
                                    ? "Pass on the file and its password by different ways."
                                    : "The file holds an unencrypted key. Pass it on privately, and keep no copy.");
        }
    }

    @Command(
            description = "By the auditor: issue a certificate to a person, who needs no app and no enrolment.",
            footer = {
                "  cloister team certificate client kim@example.org -o kim.p12      for a phone",
                "  cloister team certificate client kim@example.org -o kim.pem --days 30"
            })
    static final class Client implements Action {
        @Parameters(paramLabel = "EMAIL", description = "The address that groups and permissions know them by.")
        Address address;

        @Mixin
        Issue issue;

        @Override
        public Report run(Session session) throws IOException {
            CredentialFile file = issue.file(session);
            Credential issued = session.team().certificates().issueToClient(address, Duration.ofDays(issue.days), file);
            return issue.report(issued, List.of(address.text()), file);
        }
    }

    @Command(
            description = "By the auditor: issue a certificate to a server.",
            footer = "  cloister team certificate server files.example.org 192.0.2.7 -o server.pem")
    static final class Server implements Action {
        @Parameters(arity = "1..*", paramLabel = "HOST", description = "Each name or IP address that clients use.")
        List<String> hosts;

        @Mixin
        Issue issue;

        @Override
        public Report run(Session session) throws IOException {
            CredentialFile file = issue.file(session);
            Credential issued = session.team().certificates().issueToServer(hosts, Duration.ofDays(issue.days), file);
            return issue.report(issued, hosts, file);
        }
    }

    @Command(
            description = "Print the certificate that clients must trust to know the team's servers.",
            footer = "  cloister team certificate authority > ca.pem")
    static final class Authority implements Action {
        @Override
        public Report run(Session session) throws IOException {
            String pem = session.team().certificates().authorityPem();
            Report report = new Report(new Json().with("pem", pem));
            pem.lines().forEach(report::line);
            return report;
        }
    }

    @Command(
            description = "List the certificates that were issued, and whether each still counts.",
            footer = "  cloister team certificate list")
    static final class Listing implements Action {
        @Override
        public Report run(Session session) throws IOException {
            List<TlsCertificate> all = session.team().certificates().list();
            return table(all).noteIf(all.isEmpty(), "None has been issued.");
        }
    }

    @Command(
            description = "By the auditor: end certificates. A server refuses them once this has synced to it.",
            footer = {
                "  cloister team certificate revoke 5c1d09e7a3b84f62d0e91b7c44a8f305",
                "  cloister team certificate revoke kim@example.org      all of theirs"
            })
    static final class Revoke implements Action {
        @Parameters(paramLabel = "SERIAL|EMAIL|HOST", description = "One certificate, or all that have a name.")
        String named;

        @Override
        public Report run(Session session) throws IOException {
            List<TlsCertificate> revoked = session.team().certificates().revoke(named);
            return table(revoked)
                    .noteIf(
                            revoked.stream().anyMatch(TlsCertificate::isServer),
                            "Clients do not learn that a server's certificate is revoked. Whoever has its key can pose"
                                    + " as that host until it expires, so move to another host name if it was stolen.");
        }
    }

    private static Report table(List<TlsCertificate> certificates) {
        return new Report(certificates.stream()
                        .map(each -> new Json()
                                .with("serial", each.serial())
                                .with("kind", each.isServer() ? "server" : "client")
                                .with("names", each.names())
                                .with("expires", each.expires())
                                .with("status", statusOf(each)))
                        .toList())
                .table(certificates.stream()
                        .map(each -> List.of(
                                each.serial(),
                                statusOf(each),
                                "until " + Text.time(each.expires()),
                                String.join(", ", each.names())))
                        .toList());
    }

    private static String statusOf(TlsCertificate certificate) {
        return certificate.status().name().toLowerCase(Locale.ROOT);
    }
}
