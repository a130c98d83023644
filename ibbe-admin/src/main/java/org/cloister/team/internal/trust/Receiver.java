package org.cloister.team.internal.trust;

import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.enclave.NativeFiles;
import org.cloister.crypto.internal.enclave.ThisBuild;
import org.cloister.crypto.internal.record.SignedRecord;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.format.Claim;
import org.cloister.team.internal.format.LogEntry;
import org.cloister.team.internal.format.Permit;
import org.cloister.team.internal.format.ReplicationRequest;
import org.cloister.team.internal.format.Sealer;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Replication;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.publish.Proposer;

/** The ways in which an enclave comes by an authority that it did not draw: by replication, or from a backup. */
public final class Receiver {
    private final KnownTeam known;
    private final Custody custody;
    private final Engine engine;
    private final Key profileKey;
    private final InstantSource clock;

    /** The key stays the caller's. */
    public Receiver(KnownTeam known, Engine engine, Key profileKey, InstantSource clock) {
        this.known = known;
        this.custody = new Custody(known);
        this.engine = engine;
        this.profileKey = profileKey;
        this.clock = clock;
    }

    /** Asks for the authority, on this build's enclave. Asking again in the same name keeps the request and its code. */
    public Replication request(String typedName) throws IOException {
        String name = Names.check(typedName);
        return FolderLock.during(known.home(), () -> {
            Team.read(known).requireInReach();
            if (!hasAsked(name)) {
                Authority.Candidacy candidacy;
                try (Key passKey = Proposer.passKey(engine, profileKey)) {
                    candidacy = authority().request(passKey, known.id().bytes(), name, clock.instant());
                }
                custody.await(
                        Keeper.evidenceOf(candidacy.request(), engine, null),
                        candidacy.sealedReceiver(),
                        NativeFiles.signedEnclave(engine.kind()));
            }
            Custody.Pending pending = custody.pending().orElseThrow();
            TrustFolder.publish(known, pending.evidence().bytes());
            return new TrustFolder(known).describe(pending.request());
        });
    }

    /** Takes the authority that was sent for this profile's request, and attests. The engine must have made that. */
    public Replication accept() throws IOException {
        return FolderLock.during(known.home(), () -> {
            Custody.Pending pending = custody.pending().orElseThrow(Receiver::nothingAsked);
            ReplicationRequest request = pending.request();
            Team team = Team.read(known);
            team.requireInReach();
            byte[] sealedAuthority = takeOver(pending, team);
            custody.keepObjects(team);
            custody.hold(sealedAuthority, Optional.empty());
            new Keeper(known, engine, profileKey, clock).attest(request.id());
            custody.stopAwaiting();
            return new TrustFolder(known).describe(request);
        });
    }

    /** Seals what {@link Keeper#backUp} made to this build's enclave, in place of any authority that is here. */
    public void restore(byte[] backup, Key backupKey) throws IOException {
        FolderLock.during(known.home(), () -> {
            byte[] sealedAuthority;
            try (Key passKey = Proposer.passKey(engine, profileKey)) {
                sealedAuthority = authority().restore(passKey, known.id().bytes(), backup, backupKey);
            }
            custody.keepObjects(Team.read(known));
            custody.hold(sealedAuthority, NativeFiles.signedEnclave(engine.kind()));
            return known;
        });
    }

    public static CloisterException nothingAsked() {
        return CloisterException.invalidInput("This profile awaits no authority. `cloister team status` shows whether"
                + " it holds one, and `cloister team replicate request` asks for it.");
    }

    /** The log entry that grants a request, if it is here. */
    static Optional<SignedRecord> entryFor(ReplicationRequest request, Team team) throws IOException {
        for (SignedRecord entry : team.entries()) {
            if (LogEntry.read(entry).changes().contains(request.change())) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    private byte[] takeOver(Custody.Pending pending, Team team) throws IOException {
        ReplicationRequest request = pending.request();
        TrustFolder trust = new TrustFolder(known);
        Permit permit = trust.permitFor(request.id())
                .orElseThrow(() -> trust.awaited("The auditor's approval has not arrived. Give them the code "
                        + request.code() + " for `cloister team replicate approve`, and let the team folder sync."));
        Shown<Claim> sent = trust.handoverTo(request.id())
                .orElseThrow(() -> trust.awaited("The authority has not arrived. Give an administrator the code "
                        + request.code() + " for `cloister team replicate send`, and let the team folder sync."));
        SignedRecord entry = entryFor(request, team)
                .orElseThrow(() -> CloisterException.syncing(
                        "The log entry of this replication has not arrived. Let the team folder sync."));
        try (Key passKey = Proposer.passKey(engine, profileKey)) {
            return sent.withAny(evidence -> {
                Authority.Handover handover = new Authority.Handover(
                        known.charter().record().bytes(),
                        permit.bytes(),
                        entry.bytes(),
                        new Authority.Attested(evidence.statement(), evidence.proof()));
                return authority().takeOver(passKey, pending.sealedReceiver(), handover);
            });
        }
    }

    private boolean hasAsked(String name) throws IOException {
        Sealer here =
                new Sealer(engine.kind(), ThisBuild.measurement(engine.kind()).orElse(null));
        return custody.receiver().equals(Optional.of(here))
                && custody.pending()
                        .orElseThrow()
                        .request()
                        .statement()
                        .administrator()
                        .equals(name);
    }

    private Authority authority() throws CloisterException {
        return Proposer.requireAuthority(engine);
    }
}
