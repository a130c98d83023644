package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.storage.Pack;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Packings;

/** Brings packing within reach of a short test. */
public final class Packs {
    private Packs() {}

    /** From now on the profile packs its teams after every few entries. */
    public static void makeFrequent(Workspace workspace) throws IOException {
        for (KnownTeam team : KnownTeam.list(workspace.home().resolve("teams"))) {
            Packings.setGrace(team, 1);
        }
    }

    /** A file's bytes, or the records in it if it is a pack. A pack that is not whole has none. */
    public static Collection<byte[]> recordsIn(Path file) throws IOException {
        try {
            return Pack.isNamedAsOne(file) ? Pack.open(file).records().values() : List.of(Files.readAllBytes(file));
        } catch (CloisterException e) {
            return List.of();
        }
    }
}
