package org.cloister.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.vault.TeamStatus;
import picocli.CommandLine.Command;

@Command(
        description = "Show the team's code and protection, and this device's code and standing.",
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
                List.of("Log", Text.count(team.entries(), "entry", "entries")),
                List.of("Administrator", team.administers() ? "this profile" : "another profile"),
                List.of(
                        "This device",
                        device == null ? "has not joined" : device.address() + ", " + describe(device.standing()))));
        if (device != null) {
            rows.add(List.of("Device code", device.code().toString()));
        }
        if (team.obstacle() != null) {
            rows.add(List.of("Problem", team.obstacle()));
        }
        return new Report(toJson(team)).table(rows);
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
                .with("administers", team.administers())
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

    private static String describe(TeamStatus.Standing standing) {
        return switch (standing) {
            case ENROLLED -> "enrolled";
            case PENDING -> "pending: give the administrator the device code";
            case VOIDED -> "voided: to come back, run `cloister team join` again";
        };
    }
}
