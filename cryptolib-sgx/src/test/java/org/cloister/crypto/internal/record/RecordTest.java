package org.cloister.crypto.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.crypto.CloisterException.Reason.DAMAGED;
import static org.cloister.crypto.CloisterException.Reason.UNSUPPORTED;
import static org.cloister.crypto.Refusals.assertRefused;

import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Forgeries;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.jvm.JvmEngine;
import org.junit.jupiter.api.Test;

class RecordTest {
    private final Engine engine = new JvmEngine();
    private final Key key = engine.generate();
    private final byte[] signer = engine.publicKeys(key).signingKey();
    private final Id scope = Id.random();
    private final SignedRecord first = new Draft(Kind.LOG_ENTRY).sign(scope, engine, key);
    private final SignedRecord second = new Draft(Kind.LOG_ENTRY)
            .after(List.of(first))
            .time(1, Instant.ofEpochSecond(1_000))
            .text(2, "Chloé")
            .sign(scope, engine, key);

    @Test
    void unsignedRecordHasTheDocumentedBytes() {
        byte[] record =
                new Draft(Kind.PLACE).u8(1, 7).flag(2, true).flag(3, false).unsigned();

        assertThat(HexFormat.of().formatHex(record))
                .isEqualTo("434c5354" + "01" + "a5" + "00000015" + "010000000107" + "0200000000");
    }

    @Test
    void signedRecordReadsBack() throws Exception {
        SignedRecord read = Envelope.require(Kind.LOG_ENTRY, second.bytes(), scope, signer);
        Fields fields = read.fields(Kind.LOG_ENTRY);

        assertThat(read.id()).isEqualTo(Id.hash(second.bytes()));
        assertThat(read.height()).isEqualTo(1);
        assertThat(read.parents()).containsExactly(first.id());
        assertThat(fields.time(1)).isEqualTo(Instant.ofEpochSecond(1_000));
        assertThat(fields.end(fields.text(2))).isEqualTo("Chloé");
    }

    @Test
    void everyChangedByteAndEveryOtherLengthIsRefused() {
        byte[] bytes = second.bytes();
        for (int at = 0; at < bytes.length; at++) {
            assertThat(verifies(Forgeries.flipped(bytes, at))).as("byte %d", at).isFalse();
            assertThat(verifies(Arrays.copyOf(bytes, at))).as("length %d", at).isFalse();
        }
        assertThat(verifies(Arrays.copyOf(bytes, bytes.length + 1))).isFalse();
        assertThat(verifies(bytes)).isTrue();
    }

    @Test
    void anotherScopeSignerOrKindIsRefused() {
        Envelope envelope = Envelope.parse(second.bytes()).orElseThrow();

        assertThat(envelope.verify(Id.random(), signer)).isEmpty();
        assertThat(envelope.verify(scope, engine.publicKeys(engine.generate()).signingKey()))
                .isEmpty();
        assertRefused(DAMAGED, () -> second.fields(Kind.GROUP_EPOCH));
    }

    @Test
    void newerVersionIsRefusedByName() throws Exception {
        byte[] newer = Forgeries.resigned(second.bytes(), Forgeries.VERSION_AT, 2, engine, key);
        SignedRecord record = Envelope.require(Kind.LOG_ENTRY, newer, scope, signer);

        assertRefused(UNSUPPORTED, () -> record.fields(Kind.LOG_ENTRY)).contains("format version 2", "Update");
    }

    @Test
    void misplacedMisshapenAndLeftOverFieldsAreDamage() {
        byte[] swapped = new Draft(Kind.PLACE).u8(2, 0).u8(1, 0).unsigned();
        byte[] notText = new Draft(Kind.PLACE).u8(1, 0xff).unsigned();
        byte[] overlong = notText.clone();
        overlong[14] = 2;

        assertRefused(DAMAGED, () -> Fields.of(Kind.PLACE, swapped).u8(1));
        assertRefused(DAMAGED, () -> Fields.of(Kind.PLACE, notText).text(1));
        assertRefused(DAMAGED, () -> Fields.of(Kind.PLACE, notText).id(1));
        assertRefused(DAMAGED, () -> Fields.of(Kind.PLACE, notText).end(""));
        assertRefused(DAMAGED, () -> Fields.of(Kind.PLACE, overlong).bytes(1));
    }

    private boolean verifies(byte[] bytes) {
        return Envelope.parse(bytes)
                .flatMap(envelope -> envelope.verify(scope, signer))
                .isPresent();
    }
}
