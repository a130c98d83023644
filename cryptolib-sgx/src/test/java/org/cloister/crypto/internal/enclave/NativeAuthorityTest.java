package org.cloister.crypto.internal.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Engine;
import org.cloister.crypto.EngineKind;
import org.cloister.crypto.Key;
import org.cloister.crypto.TestEngines;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Authority.Proposal;
import org.cloister.crypto.internal.scheme.Schemes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What only a real engine shows: sealing to the platform, and refusals put into words. */
class NativeAuthorityTest {
    private static final Path STATUS_HEADER = Path.of("../native/enclave/src/util/status.h");
    private static final int FIRST_AUTHORITY_STATUS = 32;
    private static final byte[] PASS = new byte[Key.BYTES];
    private static final Proposal FIRST_ENTRY = new Proposal(List.of(), List.of(), List.of(), Instant.EPOCH);

    private final Objects objects = new Objects();

    @ParameterizedTest
    @MethodSource(TestEngines.NATIVE)
    void aSealedAuthorityOpensLaterButOnlyAsItWasSealed(EngineKind kind) throws IOException {
        byte[] sealed = setUp(kind);
        try (Engine engine = TestEngines.open(kind)) {
            Authority authority = Schemes.of(engine).authority().orElseThrow();
            Key pass = engine.importKey(PASS);
            byte[] entry = authority.apply(pass, sealed, FIRST_ENTRY, objects);
            assertThat(Id.hash(objects.load(entry)).bytes()).isEqualTo(entry);

            assertDoesNotOpen(() -> authority.apply(engine.generate(), sealed, FIRST_ENTRY, objects));
            // In an enclave, the last 95 bytes are the platform key's inputs, the engine and the measurement.
            for (int fromEnd = 1; fromEnd <= 95; fromEnd++) {
                byte[] altered = sealed.clone();
                altered[altered.length - fromEnd] ^= 1;
                assertDoesNotOpen(() -> authority.apply(pass, altered, FIRST_ENTRY, objects));
            }
        }
    }

    @Test
    void anAuthorityDoesNotOpenOnAnotherKindOfEngine() throws IOException {
        byte[] sealed = setUp(EngineKind.SIMULATION);
        try (Engine engine = TestEngines.open(EngineKind.SOFTWARE)) {
            Authority authority = Schemes.of(engine).authority().orElseThrow();
            assertDoesNotOpen(() -> authority.apply(engine.importKey(PASS), sealed, FIRST_ENTRY, objects));
        }
    }

    @Test
    void everyStatusOfTheAuthorityHasASentenceOfItsOwn() throws IOException {
        List<String> messages = Pattern.compile("k\\w+ = (\\d+),")
                .matcher(Files.readString(STATUS_HEADER))
                .results()
                .map(match -> Integer.parseInt(match.group(1)))
                .filter(status -> status >= FIRST_AUTHORITY_STATUS)
                .map(status -> Refusals.explain(status).getMessage())
                .toList();
        assertThat(messages).isNotEmpty().doesNotHaveDuplicates();
    }

    private byte[] setUp(EngineKind kind) throws IOException {
        try (Engine engine = TestEngines.open(kind)) {
            Authority.Terms terms = new Authority.Terms("Acme", "Admin", new byte[32], false);
            return Schemes.of(engine)
                    .authority()
                    .orElseThrow()
                    .setUp(engine.importKey(PASS), terms, Instant.EPOCH, objects)
                    .sealedAuthority();
        }
    }

    private static void assertDoesNotOpen(ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining("another enclave or machine")
                .isInstanceOfSatisfying(
                        CloisterException.class, e -> assertThat(e.reason()).isEqualTo(Reason.DAMAGED));
    }

    private static final class Objects implements Authority.Storage {
        private final Map<Id, byte[]> records = new HashMap<>();

        @Override
        public byte[] load(byte[] id) throws IOException {
            byte[] record = records.get(Id.of(id));
            if (record == null) {
                throw new NoSuchFileException(Id.of(id).toString());
            }
            return record;
        }

        @Override
        public void store(byte[] record) {
            records.put(Id.hash(record), record);
        }
    }
}
