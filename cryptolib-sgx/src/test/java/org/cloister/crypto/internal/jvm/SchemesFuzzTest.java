package org.cloister.crypto.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.util.BigIntegers;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.fuzz.FuzzTarget;
import org.cloister.crypto.fuzz.Outline;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.AttributeKey;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.scheme.Broadcast;
import org.cloister.crypto.internal.scheme.Schemes;

/** Keys and ciphertexts of the pairing schemes. The {@code jvm} engine must open exactly what the native one does. */
class SchemesFuzzTest extends FuzzTarget {
    private static final Context CONTEXT = Context.of("fuzz");
    private static final BigInteger READER = BigInteger.valueOf(5);
    private static final BigInteger OTHER = BigInteger.valueOf(7);

    private final Schemes software = closedAtEnd(Schemes.of(TestEngines.open(EngineKind.SOFTWARE)));
    private final Schemes jvm = closedAtEnd(Schemes.of(TestEngines.open(EngineKind.JVM)));

    /** Opens something with a user's key, which has been sealed to a device of that engine. */
    private interface Opening {
        Optional<Key> run(Schemes engine, AttributeKey userKey);
    }

    @Override
    protected List<Parser> parsers(Path scratch) throws CloisterException {
        TestIssuer issuer = new TestIssuer(1);
        Terms policy = Policy.parse("2 of (a, b, c)");
        Terms attributes = Attributes.parse("a, c");
        Broadcaster team = new Broadcaster(BigInteger.valueOf(11), BigInteger.valueOf(13));
        byte[] broadcast = inFields(
                team.userKey(READER),
                team.header(List.of(READER, OTHER), BigInteger.TEN),
                BigIntegers.asUnsignedByteArray(Broadcast.SCALAR_BYTES, OTHER),
                team.powers(1));
        return List.of(
                new Parser(
                        "attribute key and ciphertext",
                        10,
                        List.of(sealed(issuer, attributes, policy), sealed(issuer, policy, attributes)),
                        input -> unseal(issuer.epoch(), fieldsOf(input))),
                new Parser("broadcast", 10, List.of(broadcast), input -> openBroadcast(fieldsOf(input))));
    }

    private byte[] sealed(TestIssuer issuer, Terms held, Terms terms) {
        byte[] sealed = software.sealToTerms(issuer.epoch(), terms, CONTEXT, software.generate());
        return inFields(issuer.issue(held), issuer.epoch().publicKey(), terms.bytes(), sealed);
    }

    private void unseal(AttributeEpoch real, Fields in) throws CloisterException {
        byte[] userKey = in.bytes(1);
        AttributeEpoch epoch = new AttributeEpoch(real.team(), real.id(), in.bytes(2, AttributeEpoch.PUBLIC_KEY_BYTES));
        Terms terms = accepted(Terms.decode(in.bytes(3)));
        byte[] sealed = in.bytes(4);
        compare(userKey, (engine, key) -> engine.unsealWithTerms(key, epoch, terms, CONTEXT, sealed));
    }

    private void openBroadcast(Fields in) throws CloisterException {
        byte[] userKey = in.bytes(1);
        Broadcast broadcast = new Broadcast(in.bytes(2), in.bytes(3), in.bytes(4));
        compare(userKey, (engine, key) -> engine.openBroadcast(key.holder(), key.context(), key.sealed(), broadcast));
    }

    private void compare(byte[] userKey, Opening opening) throws CloisterException {
        Optional<Id> opened = open(jvm, userKey, opening);
        assertThat(opened).isEqualTo(open(software, userKey, opening));
        accepted(opened);
    }

    private static Optional<Id> open(Schemes engine, byte[] userKey, Opening opening) {
        AttributeKey delivered = TestIssuer.deliver(engine, userKey);
        try (Key _ = delivered.holder();
                Key key = opening.run(engine, delivered).orElse(null)) {
            return Optional.ofNullable(key).map(opened -> Id.of(engine.commit(opened, CONTEXT)));
        }
    }

    /** A record is only the means of making one input of several. */
    private static byte[] inFields(byte[]... parts) {
        Draft draft = new Draft(Kind.LEAF);
        for (int i = 0; i < parts.length; i++) {
            draft.bytes(i + 1, parts[i]);
        }
        return Outline.of(draft.unsigned());
    }

    private static Fields fieldsOf(byte[] input) throws CloisterException {
        return Fields.of(Kind.LEAF, Outline.record(input));
    }
}
