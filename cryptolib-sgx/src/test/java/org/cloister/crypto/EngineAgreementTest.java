package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Whatever one engine does with keys, any other repeats or undoes. */
class EngineAgreementTest extends EnginePair {
    private static final int ROUNDS = 20;

    /** The X25519 points of order 2, 4 and 8, then p − 1, p and p + 1. */
    private static final List<String> LOW_ORDER_POINTS = List.of(
            "00".repeat(32),
            "01" + "00".repeat(31),
            "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
            "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
            "ec" + "ff".repeat(30) + "7f",
            "ed" + "ff".repeat(30) + "7f",
            "ee" + "ff".repeat(30) + "7f");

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

    @Test
    void refuseLowOrderPoints() {
        Context context = random.context();
        byte[] sealed = writer.seal(reader.publicKeys(readersKey), context, writersKey);
        for (String hex : LOW_ORDER_POINTS) {
            for (int ignoredBit : new int[] {0, 0x80}) {
                byte[] point = HexFormat.of().parseHex(hex);
                point[31] |= (byte) ignoredBit;
                PublicKeys recipient = new PublicKeys(Arrays.copyOf(point, PublicKeys.BYTES));
                System.arraycopy(point, 0, sealed, 0, point.length);

                assertThatIllegalArgumentException()
                        .as(hex)
                        .isThrownBy(() -> writer.seal(recipient, context, writersKey));
                assertThat(reader.unseal(readersKey, context, sealed)).as(hex).isEmpty();
            }
        }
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
