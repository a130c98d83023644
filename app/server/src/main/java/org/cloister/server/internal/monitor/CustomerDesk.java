package org.cloister.server.internal.monitor;

import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.internal.record.Id;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.machine.Lookout;
import org.cloister.team.internal.machine.Register.InForce;
import org.cloister.team.internal.machine.Sight;
import org.cloister.team.internal.model.machine.AttestationKey;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Quoter;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.team.internal.model.machine.TpmQuote;

/** Proves the monitor to a batch of customers, with one quote. */
final class CustomerDesk {
    private final Lookout lookout;
    private final Quoter quoter;
    private final AttestationKey key;

    CustomerDesk(Lookout lookout, Quoter quoter) throws IOException {
        this.lookout = lookout;
        this.quoter = quoter;
        this.key = quoter.key();
    }

    /** One proof for each nonce, in order. The team is read after they came, so its epoch is no older than they are. */
    List<MonitorProof> prove(List<Id> nonces) throws IOException {
        Sight sight = lookout.look();
        List<InForce<Certified.Monitor>> own = sight.register().inForce(Certified.Monitor.class).stream()
                .filter(each -> each.says().machine().key().equals(key)
                        && each.says().expires().isAfter(Instant.now()))
                .toList();
        Selection selection = own.stream()
                .map(each -> each.says().machine().pcrs().selection())
                .reduce(Selection::union)
                .orElseThrow(() -> uncertified("This monitor's TPM has no certificate in force."));
        NonceTree tree = new NonceTree(nonces);
        TpmQuote quote = quoter.quote(
                selection,
                MonitorProof.qualifyingData(sight.presentEpoch().epoch(), sight.enclave(), tree.root(), nonces.size()));
        InForce<Certified.Monitor> fitting = own.stream()
                .filter(each ->
                        quote.allegedPcrs().includes(each.says().machine().pcrs()))
                .max(Comparator.comparing(each -> each.says().expires()))
                .orElseThrow(() -> uncertified("This monitor's PCRs are not those that were certified."));
        MonitorProof.Shared shared = new MonitorProof.Shared(
                quote, sight.charter(), sight.presentEpoch(), MachineRecord.read(fitting.record()), sight.enclave());
        return IntStream.range(0, nonces.size())
                .mapToObj(index -> new MonitorProof(shared, tree.pathOf(index)))
                .toList();
    }

    private static Refusal uncertified(String why) {
        return new Refusal(
                Reason.NO_ACCESS, why + " Its auditor certifies a monitor with `cloister monitor certify monitor`.");
    }
}
