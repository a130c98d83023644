package org.cloister.vault.internal.usecase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.FuzzTarget.accepted;
import static org.cloister.crypto.fuzz.Outline.ENGINE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.vault.internal.disk.Disk;
import org.cloister.vault.internal.password.PasswordBox;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.BackupFile;
import org.cloister.vault.internal.profile.BackupNote;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileKeys;
import org.cloister.vault.internal.protect.Site;

/** The files of a profile, and a team's backup. */
public final class ProfileParsers {
    private static final Id ID = Id.hash(new byte[0]);

    private final Path home;
    private final Profile profile;

    /** Reads the file that an input was written to. */
    private interface Reading {
        void check(byte[] record) throws IOException;
    }

    private static final class Absent implements User {
        @Override
        public Password profilePassword(boolean isNew) {
            throw new AssertionError("a list needs no password");
        }

        @Override
        public void confirm(String question) {
            throw new AssertionError(question);
        }

        @Override
        public void notice(String message) {
            assertThat(message).contains("cannot be read");
        }
    }

    public ProfileParsers(Path home) {
        this.home = home;
        this.profile = new Profile(home);
    }

    public List<Parser> all() throws IOException {
        List<Parser> parsers = new ArrayList<>(backups());
        parsers.addAll(keys());
        Path place = Path.of("/vault");
        profile.places().pin(place, ID);
        parsers.add(file(
                Disk.children(home.resolve("places")).getFirst(),
                _ -> accepted(profile.places().vaultAt(place))));
        new WindowPlacement(1, 2, 3, 4, true).save(home);
        parsers.add(file(home.resolve("window.rec"), _ -> accepted(WindowPlacement.of(home))));

        Site site = new Site(place, ID, ID, home);
        Path tpm = home.resolve(ID.toString().substring(0, 32)).resolve("tpm.rec");
        DurableFiles.write(
                tpm, new Draft(Kind.ANCHOR_TPM).text(1, "swtpm:port=1").unsigned());
        parsers.add(file(tpm, _ -> Tpm.at(accepted(site.tpm()))));

        Draft listed = new Draft(Kind.LISTED_VAULT)
                .text(1, "/vault")
                .u8(2, 1)
                .u32(3, 60)
                .flag(4, true);
        parsers.add(new Parser("listed vault", 40, List.of(Outline.of(listed.unsigned())), this::readListed));
        return parsers;
    }

    private List<Parser> backups() throws IOException {
        Draft terms = new Draft(Kind.CHARTER)
                .time(1, Instant.EPOCH)
                .text(2, "team")
                .id(3, ID)
                .u8(5, 4)
                .id(6, ID);
        Charter charter = Charter.read(
                terms.sign(Id.of(new byte[Id.BYTES]), ENGINE, Outline.key(0)).bytes());
        BackupFile backup =
                new BackupFile(Instant.EPOCH, charter, ID, new byte[1], new byte[1], new byte[PasswordBox.BYTES]);
        Path file = Files.write(Files.createDirectories(home).resolve("backup"), backup.bytes());
        KnownTeam team = KnownTeam.at(profile.teams(), charter, home);
        backup.note().addTo(team);
        return List.of(
                file(file, record -> assertThat(BackupFile.read(file).bytes()).isEqualTo(record)),
                file(team.home().resolve("backup.rec"), _ -> accepted(BackupNote.of(team))));
    }

    /** Each has a profile of its own, since the auditor's key needs a sound profile key. */
    private List<Parser> keys() throws IOException {
        Profile audited = new Profile(home.resolve("auditor"));
        keysOf(profile).profileKey(ENGINE).close();
        keysOf(audited).auditorKey(ENGINE).close();
        return List.of(
                file(
                        home.resolve("key.rec"),
                        _ -> keysOf(profile).profileKey(ENGINE).close()),
                file(audited.home().resolve("auditor.rec"), _ -> {
                    AuditorKey shown = accepted(audited.auditorKey());
                    try (Key key = keysOf(audited).auditorKey(ENGINE)) {
                        assertThat(ENGINE.publicKeys(key).signingKey()).isEqualTo(shown.bytes());
                    }
                }));
    }

    /** The file is named after the folder in it, as a sound one is. */
    private void readListed(byte[] input) throws IOException {
        byte[] record = Outline.record(input);
        Path list = home.resolve("list");
        Disk.deleteTree(list);
        Id name = Id.hash(Fields.of(Kind.LISTED_VAULT, record).bytes(1));
        Files.write(Files.createDirectory(list).resolve(name + ".rec"), record);
        try (Workspace workspace = Workspaces.quick(home, EngineKind.JVM, new Absent())) {
            ListedVault vault = accepted(workspace.vaultList().all().stream().findAny());
            assertThat(vault.name()).isNotNull();
            assertThat(workspace.vaultList().find(vault.folder())).contains(vault);
        }
    }

    private static ProfileKeys keysOf(Profile profile) {
        return new ProfileKeys(profile, Workspaces.ONE_HASH, _ -> new SecretBytes(new byte[] {'p'}));
    }

    /** Its seed is what the file holds now. */
    private Parser file(Path file, Reading reading) throws IOException {
        return new Parser(
                home.relativize(file).toString(), 40, List.of(Outline.of(Files.readAllBytes(file))), input -> {
                    byte[] record = Outline.record(input);
                    Files.write(file, record);
                    reading.check(record);
                });
    }
}
