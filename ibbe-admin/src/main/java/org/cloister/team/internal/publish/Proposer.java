package org.cloister.team.internal.publish;

import java.io.IOException;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.crypto.internal.storage.DurableFiles;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.log.KnownTeam;

/** Takes changes to the enclave that holds a team's authority, and publishes the entry that it signs for them. */
public final class Proposer {
    private final KnownTeam known;
    private final Engine engine;
    private final Key profileKey;
    private final InstantSource clock;

    /** The engine must be the one that sealed the authority. The key stays the caller's. */
    public Proposer(KnownTeam known, Engine engine, Key profileKey, InstantSource clock) {
        this.known = known;
        this.engine = engine;
        this.profileKey = profileKey;
        this.clock = clock;
    }

    public static Authority requireAuthority(Engine engine) throws CloisterException {
        return Schemes.of(engine)
                .authority()
                .orElseThrow(() -> CloisterException.unsupported("The " + engine.kind() + " engine cannot administer"
                        + " a team. Use a native engine; `cloister doctor` says which are available."));
    }

    public static Key passKey(Engine engine, Key profileKey) {
        return engine.derive(profileKey, Context.of("authority-pass"));
    }

    /** Approves and enrols at once, where the administrator is the auditor too. */
    public void enrol(Collection<Device> devices, Key auditorKey, Publication publication) throws IOException {
        approveAndApply(devices.stream().map(Change::enrol).toList(), auditorKey, publication);
    }

    public void approveAndApply(List<Change> changes, Key auditorKey, Publication publication) throws IOException {
        Approval approval = Approval.sign(known.id(), changes, clock.instant(), engine, auditorKey);
        apply(
                changes.stream().map(Change::bytes).toList(),
                List.of(approval.record().bytes()),
                publication);
    }

    public void apply(List<byte[]> changes, List<byte[]> approvals, Publication publication) throws IOException {
        propose(publication, changes, approvals, publication);
        publication.commit();
    }

    /** Has the enclave make the entry that a publication is for, in any storage. */
    public void propose(
            Publication publication, List<byte[]> changes, List<byte[]> approvals, Authority.Storage storage)
            throws IOException {
        submit(new Authority.Proposal(publication.parentIds(), changes, approvals, clock.instant()), storage);
    }

    /** Has the enclave merge a publication's two parents without the state of one. The storage must hold the log too. */
    public void proposeRescue(Publication publication, Id lost, Authority.Storage storage) throws IOException {
        List<byte[]> none = List.of();
        submit(
                new Authority.Proposal(publication.parentIds(), none, none, List.of(lost.bytes()), clock.instant()),
                storage);
    }

    private void submit(Authority.Proposal proposal, Authority.Storage storage) throws IOException {
        try (Key passKey = passKey(engine, profileKey)) {
            requireAuthority(engine).apply(passKey, DurableFiles.read(known.authorityFile()), proposal, storage);
        }
    }
}
