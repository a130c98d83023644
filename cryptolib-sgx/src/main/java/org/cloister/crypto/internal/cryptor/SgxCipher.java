package org.cloister.crypto.internal.cryptor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Id;

/** {@code sgx} file contents: each file has a key of its own, wrapped under a vault epoch and used in the engine. */
final class SgxCipher implements ContentCipher {
    private final Engine engine;
    private final Epochs epochs;
    private final StockCipher legacy;

    SgxCipher(Engine engine, Epochs epochs, StockCipher legacy) {
        this.engine = engine;
        this.epochs = epochs;
        this.legacy = legacy;
    }

    @Override
    public int headerBytes() {
        return SgxHeader.BYTES;
    }

    @Override
    public int overheadBytes() {
        return Engine.OVERHEAD_BYTES;
    }

    @Override
    public void checkWritable() throws IOException {
        epochs.forWriting();
    }

    @Override
    public ContentKey newKey() throws IOException {
        Epoch epoch = epochs.forWriting();
        return new SgxKey(epoch, engine.generate(), 0);
    }

    @Override
    public Optional<ContentKey> openHeader(byte[] bytes) throws IOException {
        SgxHeader header = SgxHeader.parse(bytes);
        List<Epoch> candidates = epochs.withHint(header.hint());
        for (Epoch epoch : candidates) {
            Optional<Key> key = header.unwrap(engine, epoch);
            if (key.isPresent()) {
                return Optional.of(new SgxKey(epoch, key.get(), header.leastChunks()));
            }
        }
        Optional<ContentKey> legacyKey = legacy.openHeader(bytes);
        if (legacyKey.isPresent()) {
            if (epochs.allowsLegacyFiles()) {
                return legacyKey;
            }
            // Anyone who ever had the name key can make such a header, and no epoch will arrive for it.
            legacyKey.get().close();
            return Optional.empty();
        }
        if (!candidates.isEmpty() || onlyHintIsDamaged(header)) {
            return Optional.empty();
        }
        throw epochs.whyNot(header.hint());
    }

    private boolean onlyHintIsDamaged(SgxHeader header) {
        for (Epoch epoch : epochs.all()) {
            Optional<Key> key = header.unwrap(engine, epoch);
            if (key.isPresent()) {
                key.get().close();
                return true;
            }
        }
        return false;
    }

    private final class SgxKey implements ContentKey {
        private final Epoch epoch;
        private final Key key;
        private final long leastChunks;

        SgxKey(Epoch epoch, Key key, long leastChunks) {
            this.epoch = epoch;
            this.key = key;
            this.leastChunks = leastChunks;
        }

        @Override
        public boolean isFresh() throws IOException {
            return epochs.isFresh(epoch);
        }

        @Override
        public boolean countsChunks() {
            return true;
        }

        @Override
        public long leastChunks() {
            return leastChunks;
        }

        @Override
        public Id fingerprint() {
            return Id.of(engine.commit(key, Context.of("content-key")));
        }

        @Override
        public byte[] header(long leastChunks) {
            return SgxHeader.wrap(engine, epoch, leastChunks, key).bytes();
        }

        @Override
        public void seal(long firstChunk, ByteBuffer clear, ByteBuffer sealed) {
            engine.sealChunks(key, firstChunk, clear, sealed);
        }

        @Override
        public boolean open(long firstChunk, ByteBuffer sealed, ByteBuffer clear) {
            return engine.openChunks(key, firstChunk, sealed, clear);
        }

        @Override
        public void close() {
            key.close();
        }
    }
}
