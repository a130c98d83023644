package org.cloister.crypto.internal.cryptor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.CloisterException.Reason;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.internal.jvm.JvmEngine;
import org.cloister.crypto.internal.record.Id;
import org.cryptomator.cryptofs.CryptoFileSystem;
import org.cryptomator.cryptofs.CryptoFileSystemProperties;
import org.cryptomator.cryptofs.CryptoFileSystemProvider;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.FileHeader;
import org.cryptomator.cryptolib.api.Masterkey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SgxCryptorTest {
    private final Engine engine = new JvmEngine();
    private final MemoryEpochs epochs = new MemoryEpochs(engine);
    private final byte[] nameKey = Masterkey.generate(new SecureRandom()).getEncoded();
    private final SgxCryptor cryptor = new SgxCryptor(engine, epochs, nameKey);
    private final ContentCipher cipher = cryptor.contents();

    @Test
    void headerHasTheSpecifiedBytes() throws IOException {
        ContentKey key = cipher.newKey();
        byte[] header = key.header(0xFFFF_FFF0L);
        Epoch epoch = epochs.forWriting();

        assertThat(header).hasSize(68);
        assertThat(Arrays.copyOfRange(header, 12, 16))
                .isEqualTo(Arrays.copyOf(epoch.id().bytes(), 4));
        assertThat(Arrays.copyOfRange(header, 16, 20)).isEqualTo(HexFormat.of().parseHex("fffffff0"));
        byte[] wrapped =
                ByteBuffer.allocate(60).put(header, 0, 12).put(header, 20, 48).array();
        Context context = Context.of("file-header", epoch.id().bytes(), Arrays.copyOfRange(header, 12, 20));
        assertThat(engine.unwrap(epoch.key(), context, wrapped)).isPresent();
        assertThat(cipher.openHeader(header).orElseThrow().leastChunks()).isEqualTo(0xFFFF_FFF0L);
        assertThat(Arrays.copyOf(key.header(0xFFFF_FFF0L), 12)).isNotEqualTo(Arrays.copyOf(header, 12));
    }

    @Test
    void anyAlteredHeaderByteIsDamageEvenInTheHint() throws IOException {
        byte[] header = cipher.newKey().header(3);
        epochs.rotate();
        for (int i = 0; i < header.length; i++) {
            byte[] altered = header.clone();
            altered[i] ^= 1;
            assertThat(cipher.openHeader(altered)).as("byte %d", i).isEmpty();
        }
    }

    @Test
    void anEpochThatHasNotArrivedIsStillSyncing() throws IOException {
        ContentCipher behind = new SgxCryptor(engine, epochs.keptByRemovedMember(), nameKey).contents();
        epochs.rotate();
        byte[] header = cipher.newKey().header(0);

        assertThatThrownBy(() -> behind.openHeader(header))
                .isInstanceOfSatisfying(
                        CloisterException.class, e -> assertThat(e.reason()).isEqualTo(Reason.SYNCING));
    }

    @Test
    void epochsThatShareAHintAreEachTried() throws IOException {
        byte[] id = epochs.forWriting().id().bytes();
        byte[] first = cipher.newKey().header(0);
        id[31] ^= 1;
        epochs.add(Id.of(id));
        byte[] second = cipher.newKey().header(0);

        assertThat(cipher.openHeader(first).orElseThrow().isFresh()).isFalse();
        assertThat(cipher.openHeader(second).orElseThrow().isFresh()).isTrue();
    }

    @Test
    void legacyHeadersOpenOnlyWhileAllowedAndAreNeverFresh() throws IOException {
        Cryptor stock = CryptorProvider.forScheme(Scheme.SIV_GCM).provide(new Masterkey(nameKey), new SecureRandom());
        byte[] header = new StockCipher(stock, () -> {}).newKey().header(0);

        assertThat(cipher.openHeader(header)).isEmpty();
        epochs.allowLegacyFiles(true);
        assertThat(cipher.openHeader(header).orElseThrow().isFresh()).isFalse();
    }

    @Test
    void runsInsideUnmodifiedCryptoFs(@TempDir Path dir) throws IOException {
        byte[] data = new byte[100_000];
        new Random(1).nextBytes(data);
        ClassLoader before = Thread.currentThread().getContextClassLoader();

        try (CryptoFileSystem fs = CryptoFsPlug.call(cryptor, properties -> {
            CryptoFileSystemProvider.initialize(dir, properties.build(), URI.create("cloister:keyring"));
            return CryptoFileSystemProvider.newFileSystem(dir, properties.build());
        })) {
            Path file = Files.write(Files.createDirectory(fs.getPath("/a")).resolve("b"), data);

            assertThat(Files.readAllBytes(file)).isEqualTo(data);
            assertThat(cipher.openHeader(Arrays.copyOf(Files.readAllBytes(fs.getCiphertextPath(file)), 68)))
                    .isPresent();
        }
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
        assertThat(cryptor.isDestroyed()).isFalse();
    }

    @Test
    void cryptoLibCannotSealUnderAStaleKey() {
        FileHeader header = cryptor.fileHeaderCryptor().create();
        epochs.rotate();

        assertThatThrownBy(() -> cryptor.fileContentCryptor().encryptChunk(ByteBuffer.allocate(1), 0, header))
                .hasRootCauseInstanceOf(CloisterException.class);
    }

    @Test
    void theCarriedKeyIsOfNoUseToAStockProvider(@TempDir Path dir) throws IOException {
        CryptoFileSystemProperties leaked = CryptoFsPlug.call(cryptor, CryptoFileSystemProperties.Builder::build);

        assertThatThrownBy(() -> CryptoFileSystemProvider.initialize(dir, leaked, URI.create("cloister:keyring")))
                .hasMessageContaining("reached a stock cryptor");
    }
}
