package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Whatever one engine does with keys, any other repeats or undoes. */
class EngineAgreementTest extends EnginePair {
    private static final int ROUNDS = 20;

    EngineAgreementTest(EngineKind writer, EngineKind reader) {
        super(writer, reader);
    }

    @Test
    void deriveCommitAndSignAlike() {
        Key written = writersKey;
        Key read = readersKey;
        for (int round = 0; round < ROUNDS; round++) {
            Context context = random.context();
            byte[] message = random.bytes(round * round * round);
            written = writer.derive(written, context);
            read = reader.derive(read, context);

            assertThat(reader.commit(read, context)).isEqualTo(writer.commit(written, context));
            assertThat(reader.publicKeys(read)).isEqualTo(writer.publicKeys(written));
            assertThat(reader.sign(read, message)).isEqualTo(writer.sign(written, message));
        }
    }

    @Test
    void signTheLargestRecordAlike() {
        byte[] message = random.bytes(2 << 20);
        assertThat(reader.sign(readersKey, message)).isEqualTo(writer.sign(writersKey, message));
    }

    @Test
    void passKeysByWrappingAndSealing() {
        PublicKeys recipient = reader.publicKeys(readersKey);
        for (int round = 0; round < ROUNDS; round++) {
            Context context = random.context();
            Key sent = writer.importKey(random.bytes(Key.BYTES));
            byte[] wrapped = writer.wrap(writersKey, context, sent);
            byte[] sealed = writer.seal(recipient, context, sent);

            assertThat(wrapped).hasSize(Engine.WRAPPED_BYTES);
            assertThat(sealed).hasSize(Engine.SEALED_BYTES);
            assertSameKey(sent, reader.unwrap(readersKey, context, wrapped));
            assertSameKey(sent, reader.unseal(readersKey, context, sealed));
        }
    }

    @Test
    void passDataByEncrypting() {
        for (int length : new int[] {0, 1, 15, 16, 17, 64, 1023, 1024}) {
            Context context = random.context();
            byte[] data = random.bytes(length);
            byte[] box = writer.encrypt(writersKey, context, data);

            assertThat(box).hasSize(length + Engine.OVERHEAD_BYTES);
            assertThat(reader.decrypt(readersKey, context, box)).contains(data);
        }
    }

    @Test
    void refuseDamageAnotherKeyAndAnotherContext() {
        Context context = random.context();
        assertOpensOnlyIntact(reader::unwrap, context, writer.wrap(writersKey, context, writersKey));
        assertOpensOnlyIntact(reader::decrypt, context, writer.encrypt(writersKey, context, random.bytes(20)));
        assertOpensOnlyIntact(reader::unseal, context, writer.seal(reader.publicKeys(readersKey), context, writersKey));
    }

    private void assertSameKey(Key sent, Optional<Key> received) {
        assertThat(received.map(reader::publicKeys)).contains(writer.publicKeys(sent));
    }

    private void assertOpensOnlyIntact(Opening opening, Context context, byte[] intact) {
        assertThat(opening.open(readersKey, context, intact)).isPresent();
        assertThat(opening.open(reader.generate(), context, intact)).isEmpty();
        assertThat(opening.open(readersKey, random.context(), intact)).isEmpty();
        for (byte[] damaged : random.damage(intact)) {
            assertThat(opening.open(readersKey, context, damaged)).isEmpty();
        }
    }

    private interface Opening {
        Optional<?> open(Key key, Context context, byte[] input);
    }
}
