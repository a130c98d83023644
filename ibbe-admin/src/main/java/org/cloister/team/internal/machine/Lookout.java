package org.cloister.team.internal.machine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloister.crypto.internal.storage.FolderWatch;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.trust.TrustFolder;
import org.jspecify.annotations.Nullable;

/** What a running monitor knows of its team. It looks for news at every question, and is safe for several threads. */
public final class Lookout {
    private record Reading(List<FolderWatch> watches, Team team, Sight sight) {}

    private final KnownTeam known;
    private @Nullable Reading last;

    public Lookout(KnownTeam known) {
        this.known = known;
    }

    /** Refuses while the log is forked, or it or the register is behind or has a gap: a withdrawal may be missing. */
    public synchronized Sight look() throws IOException {
        Reading reading = last;
        last = null;
        if (reading == null || isOutdated(reading)) {
            reading = read();
        }
        last = reading;
        return reading.sight();
    }

    private static boolean isOutdated(Reading reading) throws IOException {
        for (FolderWatch watch : reading.watches()) {
            if (watch.hasChanged()) {
                return true;
            }
        }
        return reading.team().isOutdated();
    }

    /** The log before the register: a withdrawal is written before its epoch, so a quick reader does not miss it. */
    private Reading read() throws IOException {
        List<FolderWatch> watches = new ArrayList<>();
        for (RecordFolder folder : List.of(
                known.kept().log(),
                Register.in(known.kept()),
                Register.in(known.folder()),
                TrustFolder.in(known.folder()))) {
            watches.add(new FolderWatch(folder.path()));
        }
        Team team = Team.read(known);
        Sight sight = new Sight(
                known.charter(),
                team.current().grants(),
                new Register(known),
                new TrustFolder(known).decisive().orElse(null));
        return new Reading(watches, team, sight);
    }
}
