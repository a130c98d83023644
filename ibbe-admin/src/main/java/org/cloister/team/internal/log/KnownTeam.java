package org.cloister.team.internal.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.model.Code;

/**
 * A team that a profile has pinned.
 *
 * @param home the profile's folder for this team
 * @param folder where the team's synced folder was last found
 */
public record KnownTeam(Path home, Charter charter, TeamFolder folder) {
    private static final String PLACE = "team.rec";
    private static final String GROUP_KEYS = "groups";

    /** The teams that are pinned in a profile's folder of teams. */
    public static List<KnownTeam> list(Path teams) throws IOException {
        if (!Files.isDirectory(teams)) {
            return List.of();
        }
        List<KnownTeam> known = new ArrayList<>();
        try (Stream<Path> homes = Files.list(teams)) {
            for (Path home : homes.sorted().toList()) {
                String name = String.valueOf(home.getFileName());
                if (name.matches("[0-9a-f]{64}")) {
                    find(teams, Id.parse(name)).ifPresent(known::add);
                }
            }
        }
        return known;
    }

    public static Optional<KnownTeam> find(Path teams, Id team) throws IOException {
        Path home = teams.resolve(team.toString());
        Optional<byte[]> place = DurableFiles.readIfPresent(home.resolve(PLACE));
        if (place.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.KNOWN_TEAM, place.get());
        Path folder = home.getFileSystem().getPath(fields.end(fields.text(1)));
        return Optional.of(new KnownTeam(home, new TeamFolder(home).charter(team), new TeamFolder(folder)));
    }

    /** A team as it would be known. Nothing is written until it is {@linkplain #pin pinned}. */
    public static KnownTeam at(Path teams, Charter charter, Path folder) {
        return new KnownTeam(
                teams.resolve(charter.team().toString()),
                charter,
                new TeamFolder(folder.toAbsolutePath().normalize()));
    }

    /** All in a team's {@code home} that is of no use without the profile key, each before what it depends on. */
    public static List<Path> keyFilesIn(Path home) {
        return List.of(
                home.resolve(GROUP_KEYS),
                deviceFileIn(home),
                authorityFileIn(home),
                receiverFileIn(home),
                enclavesIn(home));
    }

    public static Path authorityFileIn(Path home) {
        return home.resolve("authority.rec");
    }

    public static Path deviceFileIn(Path home) {
        return home.resolve("device.rec");
    }

    public static Path receiverFileIn(Path home) {
        return home.resolve("receiver.rec");
    }

    public static Path enclavesIn(Path home) {
        return home.resolve("enclaves");
    }

    /** Trusts the charter from now on, and remembers where the team's folder is. */
    public KnownTeam pin() throws IOException {
        kept().charters().write(charter.record().bytes());
        DurableFiles.write(
                home.resolve(PLACE),
                new Draft(Kind.KNOWN_TEAM).text(1, folder.path().toString()).unsigned());
        return this;
    }

    public Id id() {
        return charter.team();
    }

    public Code code() {
        return Charter.codeOf(id());
    }

    public String name() {
        return charter.name();
    }

    /** Whether this profile holds the team's authority. */
    public boolean isAdministered() {
        return Files.exists(authorityFile());
    }

    /** The profile's own copy of what it has seen of the team (R7). */
    public TeamFolder kept() {
        return new TeamFolder(home);
    }

    /** A change on its way from the enclave to the team's folder. */
    public Outbox outbox() {
        return new Outbox(home.resolve("outbox.pack"));
    }

    public Blanks blanks() {
        return new Blanks(home.resolve("blanks"));
    }

    Path packingFile() {
        return home.resolve("packing.rec");
    }

    public Path authorityFile() {
        return authorityFileIn(home);
    }

    public Path deviceFile() {
        return deviceFileIn(home);
    }

    public Path groupKeyFile(Id group) {
        return home.resolve(GROUP_KEYS).resolve(group + ".rec");
    }
}
