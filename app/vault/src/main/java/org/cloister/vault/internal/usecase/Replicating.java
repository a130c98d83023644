package org.cloister.vault.internal.usecase;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.enclave.ThisBuild;
import org.cloister.crypto.internal.model.Measurement;
import org.cloister.team.internal.format.Sealer;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Names;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Attestation;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Expectation;
import org.cloister.team.internal.model.Replication;
import org.cloister.team.internal.publish.Custody;
import org.cloister.team.internal.trust.Keeper;
import org.cloister.team.internal.trust.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * Copying a team's authority to another enclave, through the team's folder: request, approve, send, accept. The auditor
 * and the sender each need the request's code from the person who asks, so that neither can choose a receiver alone. A
 * step goes on to the next where the same profile takes both.
 */
public final class Replicating {
    /** What the request's evidence showed, and how far the replication has come since. */
    public record Approved(Attestation evidence, Replication.Stage stage) {}

    private final KnownTeam known;
    private final Roles roles;

    Replicating(Workspace workspace, KnownTeam known) {
        this.known = known;
        this.roles = new Roles(workspace, known);
    }

    /**
     * Asks to become an administrator too. The result has the request's code.
     *
     * @param name for the log; null for the address that this profile joined with
     */
    public Replication request(@Nullable String name) throws IOException {
        if (known.isAdministered()) {
            throw CloisterException.invalidInput("This profile administers " + known.name() + " already. To move its"
                    + " authority to a newer enclave, run `cloister team replicate upgrade`.");
        } else if (known.charter().twoPerson() && roles.audits()) {
            throw CloisterException.invalidInput("This profile audits " + known.name() + ". With the authority too, one"
                    + " person could let anyone into a two-person team. Have someone else ask.");
        }
        String chosen = name == null ? ownAddress() : name;
        return roles.asReceiver(roles.receivingEngine(), receiver -> receiver.request(chosen));
    }

    /** Asks to move this profile's authority to this build's enclave, and does it at once if it audits too. */
    public Replication upgrade(Expectation expected) throws IOException {
        roles.keepersEngine();
        Engine engine = roles.receivingEngine();
        Measurement build = ThisBuild.measurement(engine.kind()).orElse(null);
        Custody custody = new Custody(known);
        if (custody.sealer().equals(new Sealer(engine.kind(), build))) {
            if (custody.receiver().isPresent()) {
                return accept(); // A crash came between storing the authority and attesting it.
            }
            throw CloisterException.invalidInput("The authority of " + known.name() + " is in this build's "
                    + engine.kind() + " engine already, so there is nothing to upgrade.");
        }
        String name = roles.asKeeper(Keeper::name);
        Replication asked = roles.asReceiver(engine, receiver -> receiver.request(name));
        if (!roles.audits()) {
            return asked;
        }
        Code code = requireNonNull(asked.code());
        roles.asCertifier(expected, certifier -> certifier.permit(code));
        Replication done = send(code);
        new Attesting(roles.workspace(), known).attest(expected);
        return done;
    }

    /** The auditor's step. */
    public Approved approve(Code code, Expectation expected) throws IOException {
        Attestation evidence = roles.asCertifier(expected, certifier -> certifier.permit(code));
        return new Approved(evidence, known.isAdministered() ? send(code).stage() : Replication.Stage.APPROVED);
    }

    /** A present administrator's step. It cannot be undone: no later change takes an authority away. */
    public Replication send(Code code) throws IOException {
        Replication sent = roles.asKeeper(keeper -> keeper.send(code));
        return sent.code() != null && sent.stage() == Replication.Stage.SENT ? accept() : sent;
    }

    /** The last step, by the profile that asked. */
    public Replication accept() throws IOException {
        Sealer asker = new Custody(known).receiver().orElseThrow(Receiver::nothingAsked);
        return roles.asReceiver(roles.workspace().engineThat(asker, known), Receiver::accept);
    }

    private String ownAddress() throws IOException {
        return OwnDevice.of(known)
                .map(own -> Names.fit(own.device().identity().address().text()))
                .orElseThrow(() -> CloisterException.invalidInput(
                        "This profile has no address in the team. Give a name for the log with --as NAME."));
    }
}
