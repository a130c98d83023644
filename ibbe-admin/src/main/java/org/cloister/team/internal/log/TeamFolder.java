package org.cloister.team.internal.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.model.Code;

/** Where a team's records lie, in its synced folder or in a profile's copy. Nothing in it is trusted as it stands. */
public record TeamFolder(Path path) {
    public RecordFolder charters() {
        return RecordFolder.atTop(path, "charter-");
    }

    public RecordFolder log() {
        return new RecordFolder(path.resolve("log"), "");
    }

    /** What stands before the id in the name of a log entry's file. */
    public static String labelOf(SignedRecord entry) {
        return String.format(Locale.ROOT, "%010d-", entry.height());
    }

    public RecordFolder objects() {
        return new RecordFolder(path.resolve("objects"), "");
    }

    public RecordFolder requests() {
        return new RecordFolder(path.resolve("requests"), "");
    }

    /** The teams that claim to live here: one, unless two were set up at once or a charter was planted. */
    public Set<Id> allegedTeams() throws IOException {
        return charters().list().keySet();
    }

    /** The charter of a team whose id comes from a trusted source. */
    public Charter charter(Id team) throws IOException {
        return Charter.read(charters().read(team));
    }

    /** The charter that a code, told out of band, vouches for. */
    public Charter charter(Code code) throws IOException {
        Set<Id> teams = allegedTeams();
        if (teams.isEmpty()) {
            throw CloisterException.syncing(
                    Files.isDirectory(path)
                            ? "No team has arrived in " + path + ". Check the path, or let the folder finish syncing."
                            : "There is no folder " + path + ". Check the path, or let it sync to this machine.");
        }
        Optional<Id> team =
                teams.stream().filter(id -> Charter.codeOf(id).equals(code)).findFirst();
        if (team.isEmpty()) {
            throw CloisterException.damaged("The team in " + path + " does not have that code. Check the code with"
                    + " your administrator; if it is right, someone has replaced the team, so do not join it.");
        }
        return charter(team.get());
    }
}
