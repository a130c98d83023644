package org.cloister.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.security.SecureRandom;
import java.util.Random;
import org.cryptomator.cryptolib.api.AuthenticationFailedException;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.DecryptingReadableByteChannel;
import org.cryptomator.cryptolib.common.EncryptingWritableByteChannel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CryptorsTest {
    @ParameterizedTest
    @MethodSource(TestEngines.ALL)
    void cryptoLibsOwnChannelsWriteWhatOnlyTheSameKeyReads(EngineKind kind) throws IOException {
        byte[] data = new byte[2 * Engine.CHUNK_BYTES + 5];
        new Random(1).nextBytes(data);
        try (Engine engine = TestEngines.open(kind);
                Masterkey names = Masterkey.generate(new SecureRandom())) {
            Key key = engine.generate();
            ByteArrayOutputStream stored = new ByteArrayOutputStream();
            try (Cryptor cryptor = Cryptors.sgx(engine, key, names);
                    WritableByteChannel out = new EncryptingWritableByteChannel(Channels.newChannel(stored), cryptor)) {
                out.write(ByteBuffer.wrap(data));
            }

            assertThat(read(Cryptors.sgx(engine, key, names), stored)).isEqualTo(data);
            assertThatThrownBy(() -> read(Cryptors.sgx(engine, engine.generate(), names), stored))
                    .hasCauseInstanceOf(AuthenticationFailedException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "caf\u00e9", "two\0parts", "Upper"})
    void aLabelThatCouldBeTakenForAnotherIsRefused(String label) {
        assertThatIllegalArgumentException().isThrownBy(() -> Context.of(label));
    }

    private static byte[] read(Cryptor cryptor, ByteArrayOutputStream stored) throws IOException {
        try (InputStream in = Channels.newInputStream(new DecryptingReadableByteChannel(
                Channels.newChannel(new ByteArrayInputStream(stored.toByteArray())), cryptor, true))) {
            return in.readAllBytes();
        }
    }
}
