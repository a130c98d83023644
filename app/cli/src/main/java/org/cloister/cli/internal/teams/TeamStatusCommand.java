package org.cloister.cli.internal.teams;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Replication;
import org.cloister.vault.internal.usecase.Survival;
import org.cloister.vault.internal.usecase.TeamStatus;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        description = "Show the team's code, protection and risks, and this device's code and standing.",
        footer = {
            "  cloister team status",
            "  cloister team status --team /mnt/sync/team      after the folder has moved"
        })
final class TeamStatusCommand implements Action {
    @Override
    public Report run(Session session) throws IOException {
        TeamStatus team = session.team().status();
        TeamStatus.Device device = team.device();
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("Team", team.name() + ", created " + Text.time(team.created())),
                List.of("Folder", team.folder().toString()),
                List.of("Team code", team.code().toString()),
                List.of("Protection", team.protection()),
                List.of("Certificate", describe(team.certificate())),
                List.of("Log", Text.count(team.entries(), "entry", "entries")),
                List.of("Administrator", administrators(team)),
                List.of(
                        "Auditor",
                        (team.audits() ? "this profile" : "another profile")
                                + (team.oversight().twoPerson()
                                        ? ", which also approves each addition (two-person)"
                                        : "")),
                List.of(
                        "This device",
                        device == null ? "has not joined" : device.address() + ", " + describe(device.standing()))));
        if (device != null) {
            rows.add(List.of("Device code", device.code().toString()));
        }
        Instant backedUp = team.survival().backedUp();
        if (backedUp != null) {
            rows.add(List.of("Backup", Text.time(backedUp)));
        }
        for (Replication each : team.replications()) {
            if (each.stage() != Replication.Stage.ACCEPTED) {
                rows.add(List.of(
                        "Replication",
                        "to " + each.administrator() + ": " + each.stage()
                                + (each.code() == null ? "" : ", with the code " + each.code())));
            }
        }
        if (team.obstacle() != null) {
            rows.add(List.of("Problem", team.obstacle()));
        }
        return TrustReports.warning(new Report(toJson(team)).table(rows), team.survival());
    }

    static Json toJson(TeamStatus team) {
        TeamStatus.Device device = team.device();
        return new Json()
                .with("name", team.name())
                .with("code", team.code())
                .with("folder", team.folder())
                .with("created", team.created())
                .with("engine", team.engine())
                .with("protected", team.isProtected())
                .with("protection", team.protection())
                .with("certificate", TrustReports.toJson(team.certificate()))
                .with("administers", team.administers())
                .with("audits", team.audits())
                .with("auditor", team.oversight().auditor())
                .with("twoPerson", team.oversight().twoPerson())
                .with("otherAdministrators", team.survival().otherAdministrators())
                .with("backedUp", team.survival().backedUp())
                .with(
                        "risks",
                        team.survival().risks().stream()
                                .map(Survival.Risk::sentence)
                                .toList())
                .with(
                        "replications",
                        team.replications().stream().map(TrustReports::toJson).toList())
                .with(
                        "device",
                        device == null
                                ? null
                                : new Json()
                                        .with("address", device.address())
                                        .with("code", device.code())
                                        .with("standing", device.standing()))
                .with("entries", team.entries())
                .with("problem", team.obstacle());
    }

    private static String administrators(TeamStatus team) {
        String others = String.join(", ", team.survival().otherAdministrators());
        if (others.isEmpty()) {
            return team.administers() ? "this profile" : "another profile";
        }
        return team.administers() ? "this profile, " + others : others;
    }

    private static String describe(@Nullable Attestation certificate) {
        return certificate == null
                ? "none"
                : Text.time(certificate.checked()) + ", for " + TrustReports.describe(certificate);
    }

    private static String describe(TeamStatus.Standing standing) {
        return switch (standing) {
            case ENROLLED -> "enrolled";
            case PENDING -> "pending: give the device code to the team's auditor, or else its administrator";
            case VOIDED -> "voided: to come back, run `cloister team join` again";
        };
    }
}
