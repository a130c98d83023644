package org.cloister.team.internal.trust;

import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.storage.FolderLock;
import org.cloister.team.internal.dcap.CollateralProvider;
import org.cloister.team.internal.format.Claim;
import org.cloister.team.internal.format.Evidence;
import org.cloister.team.internal.format.Permit;
import org.cloister.team.internal.format.ReplicationRequest;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Replication;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.publish.Publication;
import org.jspecify.annotations.Nullable;

/** What the enclave that holds an authority does with the authority itself: attests it, sends it, backs it up. */
public final class Keeper {
    private final KnownTeam known;
    private final Custody custody;
    private final Engine engine;
    private final Key profileKey;
    private final InstantSource clock;

    /** The engine must be the one that sealed the authority. The key stays the caller's. */
    public Keeper(KnownTeam known, Engine engine, Key profileKey, InstantSource clock) {
        this.known = known;
        this.custody = new Custody(known);
        this.engine = engine;
        this.profileKey = profileKey;
        this.clock = clock;
    }

    /** Leaves evidence in the team's folder, for the auditor. */
    public Evidence attest() throws IOException {
        return attest(null);
    }

    /** The name under which this profile's changes are logged. Only the enclave knows it. */
    public String name() throws IOException {
        return Claim.read(known.charter(), claim().statement()).statement().administrator();
    }

    /** Logs the replication that has this code, and then leaves the root for it. Doing so again logs nothing more. */
    public Replication send(Code code) throws IOException {
        return FolderLock.during(known.home(), () -> {
            Publication.finishInterrupted(known);
            TrustFolder trust = new TrustFolder(known);
            Shown<ReplicationRequest> shown = trust.request(code);
            ReplicationRequest request = shown.statement();
            Permit permit = trust.permitFor(request.id())
                    .orElseThrow(() -> CloisterException.noAccess("The auditor's approval of this request has not"
                            + " arrived. They give it with `cloister team replicate approve`."));
            Authority.Attested handover;
            try (Key passKey = Proposer.passKey(engine, profileKey)) {
                byte[] sealed = custody.sealedAuthority();
                handover = shown.withAny(evidence ->
                        authority().handOver(passKey, sealed, permit.bytes(), evidence.proof(), clock.instant()));
            }
            Team team = Team.read(known);
            if (Receiver.entryFor(request, team).isEmpty()) {
                new Proposer(known, engine, profileKey, clock)
                        .apply(
                                List.of(request.change().bytes()),
                                List.of(permit.approval()),
                                new Publication(known, List.of(team.current().entry())));
            }
            TrustFolder.publish(known, new Evidence(handover.statement(), handover.proof(), new byte[0], null).bytes());
            return new TrustFolder(known).describe(request);
        });
    }

    /** An unprotected authority, encrypted under this key. */
    public byte[] backUp(Key backupKey) throws IOException {
        try (Key passKey = Proposer.passKey(engine, profileKey)) {
            return authority().backUp(passKey, custody.sealedAuthority(), backupKey);
        }
    }

    Evidence attest(@Nullable Id accepts) throws IOException {
        Evidence evidence = evidenceOf(claim(), engine, accepts);
        TrustFolder.publish(known, evidence.bytes());
        return evidence;
    }

    /** Adds collateral to a quote if this machine can get it. The auditor checks it, and may bring their own. */
    static Evidence evidenceOf(Authority.Attested attested, Engine engine, @Nullable Id accepts) {
        byte[] collateral = new byte[0];
        Optional<CollateralProvider> provider =
                engine.kind() == EngineKind.HARDWARE ? CollateralProvider.installed() : Optional.empty();
        if (provider.isPresent()) {
            try {
                collateral = provider.get().collateralFor(attested.proof());
            } catch (CloisterException unavailable) {
                // The auditor is told that none came.
            }
        }
        return new Evidence(attested.statement(), attested.proof(), collateral, accepts);
    }

    private Authority.Attested claim() throws IOException {
        try (Key passKey = Proposer.passKey(engine, profileKey)) {
            return authority().attest(passKey, custody.sealedAuthority(), clock.instant());
        }
    }

    private Authority authority() throws CloisterException {
        return Proposer.requireAuthority(engine);
    }
}
