package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.time.temporal.ChronoUnit;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.team.internal.change.Auditor;
import org.cloister.team.internal.format.Sealer;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.publish.Proposer;
import org.cloister.team.internal.trust.Certifier;
import org.cloister.team.internal.trust.Keeper;
import org.cloister.team.internal.trust.Receiver;

/** Lends a profile's keys to one task on a team, in the engine that the task needs. */
record Roles(Workspace workspace, KnownTeam known) {
    interface Task<R, T> {
        T run(R role) throws IOException;
    }

    boolean audits() throws IOException {
        return workspace.profile().audits(known);
    }

    void requireAdministrator() throws CloisterException {
        if (!known.isAdministered()) {
            throw CloisterException.noAccess(
                    "This profile does not administer " + known.name() + ". Ask the team's administrator to do this.");
        }
    }

    <T> T asAuditor(Task<Auditor, T> task) throws IOException {
        Engine engine = workspace.engine();
        try (Key key = workspace.keys().auditorKey(engine)) {
            return task.run(new Auditor(known, engine, key, workspace.clock()));
        }
    }

    <T> T asCertifier(Expectation expected, Task<Certifier, T> task) throws IOException {
        if (!audits()) {
            throw CloisterException.noAccess(
                    "This profile is not the auditor of " + known.name() + ". Ask the team's auditor to do this.");
        }
        Engine engine = workspace.engine();
        try (Key key = workspace.keys().auditorKey(engine)) {
            return task.run(new Certifier(
                    known,
                    engine,
                    key,
                    expected,
                    Certifier.Intel.installed(),
                    workspace.clock().instant().truncatedTo(ChronoUnit.SECONDS)));
        }
    }

    /** In the enclave that sealed the authority, whichever engine the user chose: that may be the one to move to. */
    <T> T asKeeper(Task<Keeper, T> task) throws IOException {
        Engine engine = keepersEngine();
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            return task.run(new Keeper(known, engine, profileKey, workspace.clock()));
        }
    }

    Engine keepersEngine() throws IOException {
        requireAdministrator();
        return workspace.engineThat(new Custody(known).sealer(), known);
    }

    <T> T asReceiver(Engine engine, Task<Receiver, T> task) throws IOException {
        try (Key profileKey = workspace.keys().profileKey(engine)) {
            return task.run(new Receiver(known, engine, profileKey, workspace.clock()));
        }
    }

    /** Where a copy of the authority can go on this machine. Protected and unprotected teams never mix (R1). */
    Engine receivingEngine() throws IOException {
        Engine engine = workspace.engine();
        Proposer.requireAuthority(engine);
        if (!known.charter().claimsProtection()) {
            return engine.isProtected() ? workspace.engineThat(new Sealer(EngineKind.SOFTWARE, null), known) : engine;
        } else if (!engine.isProtected()) {
            throw CloisterException.unsupported("The authority of " + known.name() + " moves only to SGX hardware, not"
                    + " to the " + engine.kind() + " engine. `cloister doctor` says what this machine lacks.");
        }
        return engine;
    }
}
