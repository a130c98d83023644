package org.cloister.vault.internal.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.crypto.internal.storage.OwnerOnly;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.vault.internal.keyring.KeyringFolder;

/** The folder of one person's local state on one machine. Unlike storage, it is trusted. */
public record Profile(Path home) {
    /** Makes the folder, for its user alone, if it is not there. Call it before anything is written into it. */
    public void create() throws IOException {
        OwnerOnly.createFolder(home);
    }

    /** The public side of this profile's auditor key, if it has made one. */
    public Optional<AuditorKey> auditorKey() throws IOException {
        Optional<byte[]> record = DurableFiles.readIfPresent(auditorKeyFile());
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.AUDITOR_KEY, record.get());
        fields.bytes(1); // The wrapped key, which only ProfileKeys can open.
        return Optional.of(new AuditorKey(fields.end(fields.bytes(2, Envelope.SIGNER_BYTES))));
    }

    public boolean audits(KnownTeam team) throws IOException {
        return auditorKey().filter(team.charter().auditorKey()::equals).isPresent();
    }

    Path keyFile() {
        return home.resolve("key.rec");
    }

    Path auditorKeyFile() {
        return home.resolve("auditor.rec");
    }

    public Path teams() {
        return home.resolve("teams");
    }

    /** The access lists of a vault that this profile has seen (R7). */
    public KeyringFolder seenOf(Id vault) {
        return new KeyringFolder(home.resolve("vaults").resolve(vault.toString()));
    }

    /** Where the counters that this profile has seen of a protected vault are kept. */
    public Path anchorsOf(Id vault) {
        return home.resolve("anchors").resolve(vault.toString());
    }

    public Places places() {
        return new Places(home.resolve("places"));
    }
}
