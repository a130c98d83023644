package org.cloister.server.internal.monitor;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.function.Consumer;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.machine.Lookout;
import org.cloister.team.internal.machine.MachineKeys;
import org.cloister.team.internal.machine.Register;
import org.cloister.team.internal.machine.Register.Configuration;
import org.cloister.team.internal.machine.Sight;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Pcrs;
import org.cloister.team.internal.model.machine.Selection;

/** Attests nodes, and gives them keys. Only making a key is cached: every request is judged anew. */
final class NodeDesk {
    private final Nonces nonces = new Nonces(System::nanoTime);
    private final Lookout lookout;
    private final MachineKeys keys;
    private final Consumer<String> log;

    NodeDesk(Lookout lookout, MachineKeys keys, Consumer<String> log) {
        this.lookout = lookout;
        this.keys = keys;
        this.log = log;
    }

    Challenge challenge() throws IOException {
        Sight sight = lookout.look();
        Selection selection = sight.register()
                .selection()
                .orElseThrow(() -> new Refusal(
                        Reason.NO_ACCESS,
                        "No software is certified, so no node gets a key. The auditor certifies some with"
                                + " `cloister monitor certify software`."));
        return new Challenge(sight.charter().team(), nonces.issue(), selection);
    }

    KeyReply answer(KeyRequest request) throws IOException {
        KeyRequest.Wish wish = request.wish();
        if (!nonces.spend(wish.nonce())) {
            throw new Refusal(Reason.NO_ACCESS, "The quote's nonce is used, too old, or not mine. Attest again.");
        }
        Sight sight = lookout.look();
        Id team = sight.charter().team();
        Configuration configuration = attest(request, team, sight.register());
        SignedAttributeEpoch epoch = sight.epoch(
                        requireNonNullElse(wish.epoch(), sight.presentEpoch().id()))
                .orElseThrow(() -> new Refusal(
                        Reason.SYNCING, "The data's attribute epoch has not reached this monitor. Try again later."));
        MachineKeys.Sealed key;
        try {
            key = keys.seal(configuration, epoch, wish.recipient(), wish.context(team));
        } catch (IllegalArgumentException e) {
            throw new Refusal(Reason.INVALID_INPUT, "Nothing can be sealed to the node's public key.");
        }
        log.accept("The node " + configuration.node() + " got a key for " + configuration.attributes() + ".");
        return new KeyReply(sight.charter(), epoch, configuration.attributes(), key);
    }

    private static Configuration attest(KeyRequest request, Id team, Register register) throws Refusal {
        Certified.Node node = register.nodeWith(request.key())
                .orElseThrow(() -> new Refusal(
                        Reason.NO_ACCESS,
                        "This TPM is unknown, or its certificate was withdrawn. The auditor certifies it with"
                                + " `cloister monitor certify node`."));
        try {
            Pcrs proved = request.quote().verify(node.key(), request.wish().qualifyingData(team));
            return register.configurationOf(node, proved);
        } catch (CloisterException e) {
            throw new Refusal(e);
        }
    }
}
