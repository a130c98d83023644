package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Failure;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.vault.internal.usecase.Access;
import org.cloister.vault.internal.usecase.Period;
import org.cloister.vault.internal.usecase.VaultInfo;
import org.cloister.vault.internal.usecase.VaultMode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show who can read a vault, or could at some time, and through what.",
        footer = {
            "  cloister access ~/Sync/vault",
            "  cloister access ~/Sync/vault --at 2026-03      anyone who could at some time in March"
        })
final class AccessCommand implements Action {
    @Mixin
    VaultArgument vault;

    @Option(
            names = "--at",
            paramLabel = "DATE",
            description = "A month, a day or a time, such as 2026-03, 2026-03-15 or '2026-03-15 14:30'.")
    @Nullable
    String at;

    @Override
    public Report run(Session session) throws IOException {
        Period period = at == null ? null : Period.parse(at, ZoneId.systemDefault());
        session.output().status().show("Reading the log");
        Access access = session.workspace().sharing().access(vault.folder, session.teamFolder(), period);

        Report report = new Report(toJson(access));
        if (period != null) {
            report.line("At some time from " + Text.time(period.from()) + " to "
                    + Text.time(period.until().minusSeconds(1)) + ":");
        }
        report.line("Owner: whoever " + (period == null ? "has" : "had") + " the vault's password or recovery key");
        access.ways().forEach(way -> describe(way, report));
        if (access.ways().isEmpty()) {
            report.line(period == null ? "It is shared with no group." : "It was shared with no group.");
        }
        if (access.mode() == VaultMode.SGX || !access.ways().isEmpty()) {
            access.caveats().forEach(report::note);
        }
        access.ways().stream()
                .map(Access.Way::obstacle)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(obstacle -> report.failing(Failure.of(obstacle)));
        return report;
    }

    private static void describe(Access.Way way, Report report) {
        VaultInfo.Share share = way.share();
        String team = way.team() == null ? "" : " of " + way.team();
        report.line((share.isPolicy()
                        ? "Policy `" + share.name() + "`" + team + ", to read"
                        : "Group " + share.name() + team)
                + ": shared by " + share.sharedBy() + " on " + Text.time(share.time())
                + (way.ended() == null ? "" : ", until " + Text.time(way.ended())));
        if (way.readers().isEmpty()) {
            report.line(way.obstacle() == null ? "  nobody" : "  members unknown");
        }
        report.table(way.readers().stream()
                .map(reader -> List.of(
                        "  " + reader.address(),
                        "from " + Text.time(reader.since())
                                + (reader.until() == null ? "" : " to " + Text.time(reader.until())),
                        reader.hasDevice() ? "" : "no enrolled device, so no key"))
                .toList());
    }

    private Json toJson(Access access) {
        Period period = access.period();
        return new Json()
                .with("vault", vault.folder)
                .with("mode", access.mode())
                .with("since", period == null ? null : period.from())
                .with("until", period == null ? null : period.until())
                .with(
                        "shares",
                        access.ways().stream().map(AccessCommand::toJson).toList())
                .with("caveats", access.caveats());
    }

    private static Json toJson(Access.Way way) {
        List<Json> readers = way.readers().stream()
                .map(reader -> new Json()
                        .with("address", reader.address())
                        .with("since", reader.since())
                        .with("until", reader.until())
                        .with("hasDevice", reader.hasDevice()))
                .toList();
        return GranteeOptions.toJson(way.share().name(), way.share().isPolicy())
                .with("team", way.team())
                .with("sharedBy", way.share().sharedBy())
                .with("since", way.share().time())
                .with("until", way.ended())
                .with("readers", readers)
                .with("problem", way.obstacle() == null ? null : way.obstacle().getMessage());
    }
}
