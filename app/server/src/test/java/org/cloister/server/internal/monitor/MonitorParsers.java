package org.cloister.server.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.fuzz.Outline.ENGINE;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Engine;
import org.cloister.crypto.fuzz.FuzzTarget.Parser;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.TestTpm;
import org.cloister.team.internal.format.Charter;
import org.cloister.team.internal.format.MachineRecord;
import org.cloister.team.internal.format.SignedAttributeEpoch;
import org.cloister.team.internal.machine.MachineKeys;
import org.cloister.team.internal.model.machine.Certified;
import org.cloister.team.internal.model.machine.Selection;
import org.cloister.team.internal.model.machine.TpmQuote;

/** The monitor's four messages, with records that a hostile team and its auditor have signed. */
public final class MonitorParsers {
    private static final Id ID = Id.hash(new byte[0]);

    private MonitorParsers() {}

    public static List<Parser> all() throws CloisterException {
        Draft terms = new Draft(Kind.CHARTER)
                .time(1, Instant.EPOCH)
                .text(2, "team")
                .id(3, Outline.signingKey(1))
                .u8(5, 4)
                .id(6, ID);
        Charter charter = Charter.read(
                terms.sign(Id.of(new byte[Id.BYTES]), ENGINE, Outline.key(0)).bytes());
        Draft keys = new Draft(Kind.ATTRIBUTE_EPOCH).id(1, ID).bytes(2, new byte[AttributeEpoch.PUBLIC_KEY_BYTES]);
        SignedAttributeEpoch epoch = SignedAttributeEpoch.read(
                charter.key(), keys.sign(charter.team(), ENGINE, Outline.key(0)).bytes());
        Draft host = MachineRecord.certifying(
                new Certified.Monitor("main", TestTpm.machine(), Instant.EPOCH), Instant.EPOCH);
        MachineRecord certificate = MachineRecord.read(host.sign(charter.team(), ENGINE, Outline.key(1)));
        TpmQuote quote = new TpmQuote(TestTpm.attest(), new byte[1], TestTpm.PCRS);

        KeyRequest.Wish wish = new KeyRequest.Wish(ID, ENGINE.publicKeys(Outline.key(2)), ID);
        MachineKeys.Sealed key = new MachineKeys.Sealed(new byte[1], new byte[Engine.SEALED_BYTES]);
        MonitorProof proof = new MonitorProof(
                new MonitorProof.Shared(quote, charter, epoch, certificate, null),
                new NonceTree(List.of(ID, ID, ID)).pathOf(1));
        return List.of(
                message("challenge", new Challenge(ID, ID, new Selection(0x81)), Challenge::read, Challenge::bytes),
                message(
                        "key request",
                        new KeyRequest(quote, TestTpm.machine().key(), wish),
                        KeyRequest::read,
                        KeyRequest::bytes),
                message(
                        "key reply",
                        new KeyReply(charter, epoch, Attributes.parse("a, n=1"), key),
                        KeyReply::read,
                        KeyReply::bytes),
                message("proof", proof, MonitorParsers::readProof, MonitorProof::bytes));
    }

    private static MonitorProof readProof(byte[] message) throws CloisterException {
        MonitorProof proof = MonitorProof.read(message);
        proof.path()
                .rootOver(ID)
                .ifPresent(_ -> assertThat(proof.path().siblings()).hasSizeLessThan(Integer.SIZE));
        return proof;
    }

    private static <T> Parser message(String name, T seed, MonitorLink.Reader<T> reader, Function<T, byte[]> writer) {
        return new Parser(name, 50, List.of(Outline.of(writer.apply(seed))), input -> {
            byte[] message = Outline.record(input);
            assertThat(writer.apply(reader.read(message))).isEqualTo(message);
        });
    }
}
