package org.cloister.team.internal.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Engines;
import org.cloister.crypto.internal.enclave.NativeEngine;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.ReplicationRequest;
import org.cloister.team.internal.format.Sealer;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.NamedObjects;
import org.cloister.team.internal.log.Team;

/**
 * What a profile stores in order to hold a team's authority. Sealed data names its enclave, and enclaves are kept by
 * measurement, so replacing one file moves the authority to a newer enclave (R8).
 */
public record Custody(KnownTeam known) {
    /** This profile's replication request, and the sealed key that it asks the root to be sent to. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Pending(ReplicationRequest request, Evidence evidence, byte[] sealedReceiver) {}

    /** The enclave that opens the authority. */
    public Sealer sealer() throws IOException {
        return Sealer.of(sealedAuthority());
    }

    /** The enclave that made this profile's replication request, if one is under way. */
    public Optional<Sealer> receiver() throws IOException {
        Optional<Pending> pending = pending();
        return pending.isEmpty()
                ? Optional.empty()
                : Optional.of(Sealer.of(pending.get().sealedReceiver()));
    }

    /** Starts the engine that opens what this sealer sealed: the profile's copy, if it is an enclave. */
    public Engine open(Sealer sealer) throws CloisterException {
        Measurement build = sealer.measurement();
        return build == null
                ? Engines.open(sealer.engine())
                : NativeEngine.openEnclave(sealer.engine(), enclaveFile(build));
    }

    /** The profile's copy of a signed enclave. */
    private Path enclaveFile(Measurement measurement) {
        return KnownTeam.enclavesIn(known.home()).resolve(measurement + ".signed.so");
    }

    /**
     * Stores a sealed authority in place of any other.
     *
     * @param enclave the signed enclave that sealed it, unless the profile has that already or there is none
     */
    public void hold(byte[] sealedAuthority, Optional<Path> enclave) throws IOException {
        keepEnclave(sealedAuthority, enclave);
        DurableFiles.write(known.authorityFile(), sealedAuthority);
    }

    public byte[] sealedAuthority() throws IOException {
        return DurableFiles.read(known.authorityFile());
    }

    /** Copies what the team's folder has of the present state, so that this profile can undo a restore (R7). */
    public void keepObjects(Team team) throws IOException {
        NamedObjects named = new NamedObjects(team, team.objects());
        for (Id id : named.all()) {
            if (!named.unread().containsKey(id)) {
                known.kept().objects().addSpare(team.objects().read(id));
            }
        }
    }

    public Optional<Pending> pending() throws IOException {
        Optional<byte[]> record = DurableFiles.readIfPresent(receiverFile());
        if (record.isEmpty()) {
            return Optional.empty();
        }
        Fields fields = Fields.of(Kind.RECEIVER, record.get());
        Evidence evidence = Evidence.read(fields.bytes(1));
        ReplicationRequest request = ReplicationRequest.read(known.id(), evidence.statement());
        return Optional.of(fields.end(new Pending(request, evidence, fields.bytes(2))));
    }

    public void await(Evidence request, byte[] sealedReceiver, Optional<Path> enclave) throws IOException {
        keepEnclave(sealedReceiver, enclave);
        DurableFiles.write(
                receiverFile(),
                new Draft(Kind.RECEIVER)
                        .bytes(1, request.bytes())
                        .bytes(2, sealedReceiver)
                        .unsigned());
    }

    /** Without the receiver's key, the handover that stays in the team's folder opens for nobody. */
    public void stopAwaiting() throws IOException {
        Files.delete(receiverFile());
        DurableFiles.syncFolder(known.home());
    }

    private void keepEnclave(byte[] sealed, Optional<Path> enclave) throws IOException {
        Measurement measurement = Sealer.of(sealed).measurement();
        if (measurement != null && enclave.isPresent()) {
            DurableFiles.write(enclaveFile(measurement), Files.readAllBytes(enclave.get()));
        }
    }

    private Path receiverFile() {
        return KnownTeam.receiverFileIn(known.home());
    }
}
