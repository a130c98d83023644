package org.cloister.team.internal.publish;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.team.internal.format.ObjectSource;
import org.cloister.team.internal.log.Shelf;
import org.cloister.team.internal.log.StateObjects;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamState;

/**
 * An administrator's copies of the present state. Another administrator, who has not seen this one's branch, may collect
 * objects that it still names; they come back from here.
 */
public final class Spares {
    private Spares() {}

    public static ObjectSource ofEither(Team team) {
        return id -> {
            try {
                return team.storage().read(id);
            } catch (CloisterException e) {
                try {
                    return team.seen().read(id);
                } catch (CloisterException _) {
                    throw e;
                }
            }
        };
    }

    /**
     * Makes the profile and the team's folder each hold what the other has of every head's state. It leaves a log with a
     * gap alone: the rest may be on its way, and undoing a restore is for a repair.
     */
    static void exchange(Team team) throws IOException {
        if (team.gap().isPresent() || isSettled(team)) {
            return;
        }
        StateObjects state = new StateObjects(ofEither(team));
        for (TeamState head : team.heads()) {
            state.add(head.entry());
        }
        copy(state.all(), team.storage(), team.seen());
        copy(state.all(), team.seen(), team.storage());
    }

    /** Durably, and roots last, so that a root's copy stands for its whole tree. What is missing in both is passed over. */
    static void copy(Set<Id> objects, Shelf from, Shelf to) throws IOException {
        boolean copied = false;
        for (Id id : List.copyOf(objects).reversed()) {
            if (!to.seemsToHave(id)) {
                try {
                    to.folder().objects().add(from.read(id));
                    copied = true;
                } catch (CloisterException e) {
                    // Still syncing, or collected by the administrator who superseded it.
                }
            }
        }
        if (copied) {
            to.folder().objects().sync();
        }
    }

    /** Whether listings alone show that there is nothing to do, as they do while one administrator works alone. */
    private static boolean isSettled(Team team) throws IOException {
        RecordFolder stored = team.storage().folder().objects();
        RecordFolder kept = team.seen().folder().objects();
        return team.heads().size() == 1
                && parcelsOn(team.storage()).equals(parcelsOn(team.seen()))
                && (stored.names().equals(kept.names())
                        || stored.list().keySet().equals(kept.list().keySet()));
    }

    private static Set<Id> parcelsOn(Shelf shelf) {
        return shelf.parcels().stream().map(Pack::id).collect(Collectors.toSet());
    }
}
