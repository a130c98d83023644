package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.trust.Keeper;
import org.cloister.vault.internal.disk.Synced;
import org.cloister.vault.internal.password.PasswordBox;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.BackupFile;
import org.cloister.vault.internal.profile.BackupNote;

/**
 * A file that lets a team outlive a machine: the auditor's key and an unprotected authority, whichever the profile has,
 * under a password of their own. Neither key ever changes, so one backup lasts. It holds no device key.
 */
public final class Backups {
    /** Which keys were written or restored. */
    public record Contents(String team, boolean auditorKey, boolean authority) {}

    private static final byte[] NONE = new byte[0];

    private final Workspace workspace;

    Backups(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Writes a new file, or replaces a backup of the same team that holds no more. */
    public Contents backUp(TeamView team, Path file, Password.Source newPassword) throws IOException {
        KnownTeam known = team.known();
        Roles roles = new Roles(workspace, known);
        Contents contents = new Contents(
                known.name(),
                roles.audits(),
                known.isAdministered() && !known.charter().claimsProtection());
        requireSomething(contents, known);
        requireFitPlace(file, contents, known);
        Id entry = Team.read(known).newest().entry().id();
        Engine engine = contents.authority() ? roles.keepersEngine() : workspace.engine();
        try (SecretBytes secret = SecretBytes.random(Key.BYTES);
                Key key = engine.importKey(secret.expose())) {
            BackupFile backup = new BackupFile(
                    workspace.clock().instant(),
                    known.charter(),
                    entry,
                    contents.auditorKey() ? wrappedAuditorKey(engine, key, known) : NONE,
                    contents.authority() ? roles.asKeeper(keeper -> keeper.backUp(key)) : NONE,
                    NONE);
            try (Password password = newPassword.get();
                    SecretBytes utf8 = workspace.checkNew(password).utf8()) {
                byte[] box = PasswordBox.seal(engine, workspace.stretch(), utf8, backup.purpose(), secret);
                OwnerOnly.replace(file, backup.withBox(box).bytes());
            }
            backup.note().addTo(known);
        }
        return contents;
    }

    /** Gives this profile a backup's keys, for the team in this folder. An authority that it holds already stays. */
    public Contents restore(Path file, Path folder, Password.Source password) throws IOException {
        BackupFile backup = BackupFile.read(file);
        KnownTeam known = KnownTeam.at(workspace.profile().teams(), backup.charter(), folder);
        BackupNote note = backup.note();
        if (!known.folder().allegedTeams().contains(known.id())) {
            throw CloisterException.syncing("The backup's team, " + known.name() + ", is not in " + folder
                    + ". Check the path, or let the folder finish syncing.");
        }
        Roles roles = new Roles(workspace, known);
        if (note.auditorKey() && workspace.profile().auditorKey().isPresent() && !roles.audits()) {
            throw CloisterException.invalidInput("This profile has an auditor key of its own, and a profile holds only"
                    + " one. Restore into another profile (CLOISTER_HOME).");
        }
        boolean takesAuthority = note.authority() && !holdsAuthority(roles);
        Engine engine = takesAuthority ? roles.receivingEngine() : workspace.engine();
        try (Key key = open(backup, password, engine)) {
            workspace.keys().profileKey(engine).close();
            if (!Team.read(known).hasEntry(backup.entry())) {
                workspace
                        .user()
                        .confirm("The team's folder lacks changes that it had when the backup was made. If it"
                                + " is still syncing, wait. If they are lost, people who were removed may be members again."
                                + " Restore all the same?");
            }
            known.pin();
            note.addTo(known);
            if (note.auditorKey()) {
                try (Key auditorKey = engine.unwrap(key, auditorContext(known), backup.auditorKey())
                        .orElseThrow(() -> Fields.malformed(Kind.BACKUP))) {
                    workspace.keys().adoptAuditorKey(engine, auditorKey);
                }
            }
            if (takesAuthority) {
                roles.asReceiver(engine, receiver -> {
                    receiver.restore(backup.authority(), key);
                    return known;
                });
            }
        }
        return new Contents(known.name(), note.auditorKey(), note.authority());
    }

    /** One that no longer opens, as when a profile was copied from another machine, is not worth keeping. */
    private static boolean holdsAuthority(Roles roles) throws IOException {
        try {
            roles.asKeeper(Keeper::name);
            return true;
        } catch (CloisterException e) {
            if (e.reason() == CloisterException.Reason.WRONG_PASSWORD) {
                throw e;
            }
            return false;
        }
    }

    private Key open(BackupFile backup, Password.Source source, Engine engine) throws IOException {
        try (Password password = source.get();
                SecretBytes utf8 = password.utf8();
                SecretBytes secret = PasswordBox.open(engine, workspace.stretch(), utf8, backup.purpose(), backup.box())
                        .orElseThrow(() -> CloisterException.wrongPassword("That is not the backup's password, or the"
                                + " file was altered. It is the one that was chosen for `cloister team backup`."))) {
            return engine.importKey(secret.expose());
        }
    }

    private byte[] wrappedAuditorKey(Engine engine, Key backupKey, KnownTeam known) throws IOException {
        try (Key auditorKey = workspace.keys().auditorKey(engine)) {
            return engine.wrap(backupKey, auditorContext(known), auditorKey);
        }
    }

    private static Context auditorContext(KnownTeam known) {
        return Context.of("backup-auditor-key", known.id().bytes());
    }

    private static void requireSomething(Contents contents, KnownTeam known) throws CloisterException {
        if (!contents.auditorKey() && !contents.authority()) {
            throw known.isAdministered()
                    ? CloisterException.unsupported("A protected authority cannot be backed up. Give it to a second"
                            + " administrator with `cloister team replicate`.")
                    : CloisterException.noAccess("This profile neither administers nor audits " + known.name()
                            + ", so it has nothing to back up. A member who loses a machine joins again.");
        }
    }

    private void requireFitPlace(Path file, Contents contents, KnownTeam known) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(file)) {
            throw CloisterException.invalidInput("Name a file in a folder that exists; " + file + " is not one.");
        }
        if (folder.toRealPath().startsWith(workspace.home().toRealPath())) {
            throw CloisterException.invalidInput(
                    "Keep the backup outside " + workspace.home() + ": in the profile it is lost with it.");
        }
        Synced.requireOutside(file);
        if (Files.exists(file) && !isOutdoneBy(contents, known, file)) {
            throw CloisterException.invalidInput(
                    file + " exists, and holds something that this backup would not. Choose another name.");
        }
    }

    private static boolean isOutdoneBy(Contents contents, KnownTeam known, Path file) throws IOException {
        try {
            BackupFile old = BackupFile.read(file);
            return old.charter().team().equals(known.id())
                    && (contents.auditorKey() || !old.note().auditorKey())
                    && (contents.authority() || !old.note().authority());
        } catch (CloisterException somethingElse) {
            return false;
        }
    }
}
