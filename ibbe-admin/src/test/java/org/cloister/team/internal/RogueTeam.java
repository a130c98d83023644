package org.cloister.team.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.log.KnownTeam;

/** A team whose key is outside any enclave, so that a test can sign what it likes. */
public record RogueTeam(KnownTeam known) {
    public static RogueTeam in(Path root) throws IOException {
        Id none = Id.of(new byte[Id.BYTES]);
        byte[] charter = new Draft(Kind.CHARTER)
                .time(1, Instant.EPOCH)
                .text(2, "Acme")
                .id(3, Outline.signingKey(1))
                .u8(5, 4)
                .id(6, none)
                .sign(none, Outline.ENGINE, Outline.key(0))
                .bytes();
        KnownTeam known = KnownTeam.at(root.resolve("profile"), Charter.read(charter), root.resolve("team"));
        known.folder().charters().addSpare(charter);
        return new RogueTeam(known);
    }

    /** Adds a log entry, whose state is empty whatever its changes say. */
    public SignedRecord log(String administrator, List<Change> changes, SignedRecord... parents) throws IOException {
        SignedRecord entry = new Draft(Kind.LOG_ENTRY)
                .time(1, Instant.EPOCH)
                .text(2, administrator)
                .all(5, changes.stream().map(Change::bytes).toList())
                .after(List.of(parents))
                .sign(known.id(), Outline.ENGINE, Outline.key(0));
        known.folder().log().addSpare(entry.bytes());
        known.kept().log().addSpare(entry.bytes());
        return entry;
    }
}
