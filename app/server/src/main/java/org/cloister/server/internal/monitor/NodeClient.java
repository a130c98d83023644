package org.cloister.server.internal.monitor;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.stream.SealedStream;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.machine.MachineKeys;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.team.internal.model.machine.TpmQuote;
import org.jspecify.annotations.Nullable;

/** A machine that proves its state to a monitor. It needs no profile and no team folder, and stores nothing. */
public record NodeClient(MonitorLink monitor, Quoter quoter, Engine engine) {
    /** Gets a key in the present attribute epoch. */
    public NodeKey attest() throws IOException {
        return attest(null);
    }

    /** Gets a key in the stream's attribute epoch, and unseals the stream with it, as {@link SealedStream#unseal} does. */
    public void unseal(InputStream in, OutputStream out) throws IOException {
        SealedStream stream = SealedStream.read(in);
        if (!Charter.codeOf(Id.of(stream.allegedTeam())).equals(monitor.team())) {
            throw CloisterException.noAccess("This was sealed for another team. Use that team's code and monitor.");
        }
        if (!(stream.allegedTerms() instanceof Policy policy)) {
            throw CloisterException.noAccess("This was sealed to attributes, and a node has no key policy. Have it"
                    + " sealed to a policy instead.");
        }
        try (NodeKey held = attest(Id.of(stream.allegedEpoch()))) {
            Optional<Policy> unmet = policy.unmetBy(held.attributes());
            if (unmet.isPresent()) {
                throw CloisterException.noAccess("This node's attributes (" + held.attributes()
                        + ") leave this part of the policy unmet: " + unmet.get() + ".");
            }
            stream.unseal(engine, held.epoch(), held.key(), held.attributes(), out);
        }
    }

    private NodeKey attest(@Nullable Id epoch) throws IOException {
        AttestationKey key = quoter.key();
        Challenge challenge = monitor.post(Routes.CHALLENGE, new byte[0], Challenge::read);
        Id team = challenge.team();
        monitor.requireTeam(team);
        try (Key ephemeral = engine.generate()) {
            KeyRequest.Wish wish = new KeyRequest.Wish(challenge.nonce(), engine.publicKeys(ephemeral), epoch);
            TpmQuote quote = quoter.quote(challenge.selection(), wish.qualifyingData(team));
            KeyReply reply = monitor.post(Routes.KEY, new KeyRequest(quote, key, wish).bytes(), KeyReply::read);
            monitor.requireTeam(reply.charter().team());
            if (epoch != null && !epoch.equals(reply.epoch().id())) {
                throw monitor.distrust("Its key is of another attribute epoch than was asked for.");
            }
            Key holder = engine.unseal(
                            ephemeral, wish.context(team), reply.key().holder())
                    .orElseThrow(() -> monitor.distrust("Its key is not sealed to this attestation."));
            return new NodeKey(
                    reply.charter().name(),
                    reply.epoch().epoch(),
                    reply.attributes(),
                    new AttributeKey(
                            holder,
                            MachineKeys.contextOf(team, reply.epoch().id()),
                            reply.key().userKey()));
        }
    }
}
