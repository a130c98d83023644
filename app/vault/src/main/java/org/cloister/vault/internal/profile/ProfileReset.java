package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.vault.internal.disk.Disk;

/** Discarding a profile's keys. It opens none of them, and so works however damaged they are. */
public record ProfileReset(Profile profile) {
    /** Each key comes before the one that wraps it, so whatever a crash leaves still opens with the old password (R8). */
    public List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path team : teamHomes()) {
            files.addAll(KnownTeam.keyFilesIn(team));
        }
        files.add(profile.auditorKeyFile());
        files.add(profile.keyFile());
        return files.stream().filter(Files::exists).toList();
    }

    public List<String> teamsWithDevice() throws IOException {
        return teamsWith(KnownTeam::deviceFileIn);
    }

    /** Says all that would be lost. */
    public String question() throws IOException {
        StringBuilder question = new StringBuilder("This discards the keys of the profile in " + profile.home() + ".");
        List<String> joined = teamsWithDevice();
        if (!joined.isEmpty()) {
            question.append(" It opens no shared vault until it has joined " + String.join(" and ", joined)
                    + " again and been approved.");
        }
        for (String team : teamsWith(KnownTeam::authorityFileIn)) {
            question.append(" It holds the authority of " + team + ": unless there is a backup, nobody can EVER AGAIN"
                    + " add or remove anyone in that team.");
        }
        if (Files.exists(profile.auditorKeyFile())) {
            question.append(" It holds an auditor key: unless there is a backup, no team that it audits can EVER AGAIN"
                    + " approve a device.");
        }
        return question + " Discard them?";
    }

    public void run() throws IOException {
        FolderLock.during(profile.home(), () -> {
            for (Path file : files()) {
                Disk.deleteTree(file);
                DurableFiles.syncFolder(Disk.parentOf(file));
            }
            return profile;
        });
    }

    private List<String> teamsWith(UnaryOperator<Path> file) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path team : teamHomes()) {
            if (Files.exists(file.apply(team))) {
                names.add(nameOf(Id.parse(Disk.nameOf(team))));
            }
        }
        return names;
    }

    private List<Path> teamHomes() throws IOException {
        return Files.isDirectory(profile.teams())
                ? Disk.children(profile.teams()).stream()
                        .filter(team -> Disk.nameOf(team).matches("[0-9a-f]{64}"))
                        .toList()
                : List.of();
    }

    private String nameOf(Id team) throws IOException {
        String unnamed = "the team " + team.toString().substring(0, 8);
        try {
            return KnownTeam.find(profile.teams(), team).map(KnownTeam::name).orElse(unnamed);
        } catch (CloisterException e) {
            return unnamed;
        }
    }
}
