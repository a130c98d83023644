package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.util.Locale;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.model.Listing;
import org.cloister.vault.internal.model.VaultEntry;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {"List a folder in a vault.", "It goes on past what is damaged or still syncing, and names it."},
        footer = {"  cloister ls ~/Sync/vault", "  cloister ls -lR ~/Sync/vault /Documents"})
final class LsCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATH",
            description = "A folder or file in the vault. Default: /.")
    String path = "/";

    @Option(
            names = {"-R", "--recursive"},
            description = "List the folders inside it too.")
    boolean recursive;

    @Option(
            names = {"-l", "--long"},
            description = "Show times, sizes and where links lead.")
    boolean detailed;

    @Override
    public Report run(Session session) throws IOException {
        try (OpenVault open = session.open(vault.folder, Intent.READ)) {
            session.output().status().show("Listing");
            Listing listing = open.files().list(path, recursive);
            Report report =
                    new Report(listing.entries().stream().map(LsCommand::toJson).toList());
            for (VaultEntry entry : listing.entries()) {
                report.line(detailed ? details(entry) : name(entry));
                if (entry.conflictCopyOf() != null) {
                    report.note(entry.path() + " is a conflict copy of " + entry.conflictCopyOf()
                            + ". Compare them, and remove one.");
                }
            }
            return report.problems(listing.problems())
                    .noteIf(listing.notDownloaded() > 0, Listing.describeNotDownloaded(listing.notDownloaded()));
        }
    }

    private static String name(VaultEntry entry) {
        return entry.type() == VaultEntry.Type.DIR ? entry.path() + "/" : entry.path();
    }

    private static String details(VaultEntry entry) {
        return "%s  %11s  %s%s"
                .formatted(
                        Text.time(entry.modified()),
                        entry.type() == VaultEntry.Type.FILE ? Text.size(entry.size()) : "",
                        name(entry),
                        entry.linkTarget() == null ? "" : " -> " + entry.linkTarget());
    }

    private static Json toJson(VaultEntry entry) {
        return new Json()
                .with("path", entry.path())
                .with("type", entry.type().name().toLowerCase(Locale.ROOT))
                .with("size", entry.size())
                .with("modified", entry.modified())
                .with("target", entry.linkTarget())
                .with("conflictCopyOf", entry.conflictCopyOf());
    }
}
