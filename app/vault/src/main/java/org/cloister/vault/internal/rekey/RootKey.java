package org.cloister.vault.internal.rekey;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.storage.RecordFolder;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.api.CryptorProvider.Scheme;
import org.cryptomator.cryptolib.api.Masterkey;

/**
 * The secret from which a whole tree of files can be read: an owner key, or a master key with its settings. When it is
 * replaced it is kept under its successor, so that the owner can still read what arrives late under it.
 */
public sealed interface RootKey extends AutoCloseable {
    /** The owner key of an {@code sgx} vault. */
    record Owner(Id vault, SecretBytes secret) implements RootKey {}

    /** The master key of a {@code v1} vault. */
    record Master(Scheme cipher, int shorteningThreshold, SecretBytes secret) implements RootKey {
        public static Master of(V1Vault.Unlocked keys) {
            return new Master(
                    keys.cipher(),
                    keys.shorteningThreshold(),
                    new SecretBytes(keys.key().getEncoded().clone()));
        }

        /** A copy, for the caller to close. */
        public V1Vault.Unlocked unlocked() {
            return new V1Vault.Unlocked(new Masterkey(secret.expose()), cipher, shorteningThreshold, false, List.of());
        }
    }

    SecretBytes secret();

    @Override
    default void close() {
        secret().close();
    }

    default boolean isSameAs(RootKey other) {
        return MessageDigest.isEqual(secret().expose(), other.secret().expose());
    }

    /** The record that holds this key for whoever has its successor. */
    default byte[] retireUnder(RootKey successor, Engine engine) {
        byte[] settings = switch (this) {
            case Owner owner -> owner.vault().bytes();
            case Master master ->
                ByteBuffer.allocate(1 + Integer.BYTES)
                        .put((byte) (master.cipher() == Scheme.SIV_GCM ? 1 : 2))
                        .putInt(master.shorteningThreshold())
                        .array();
        };
        try (Key key = retiringKey(successor.secret(), engine)) {
            return new Draft(Kind.RETIRED_KEY)
                    .bytes(1, settings)
                    .bytes(2, engine.encrypt(key, Context.of("retired-key", settings), secret().expose()))
                    .unsigned();
        }
    }

    /** The keys in this folder that were retired under that secret. The caller closes them. */
    static List<RootKey> retiredUnder(SecretBytes successor, RecordFolder folder, Engine engine) throws IOException {
        List<RootKey> retired = new ArrayList<>();
        try (Key key = retiringKey(successor, engine)) {
            for (byte[] record : folder.readAll(new ArrayList<>()).values()) {
                open(record, key, engine).ifPresent(retired::add);
            }
        }
        return retired;
    }

    /** What can be told of a record without its key. Anyone can plant one, so one that is unreadable is passed over. */
    static boolean claimsToRetireMaster(byte[] record) {
        try {
            return Fields.of(Kind.RETIRED_KEY, record).bytes(1).length != Id.BYTES;
        } catch (CloisterException _) {
            return false;
        }
    }

    private static Optional<RootKey> open(byte[] record, Key key, Engine engine) {
        try {
            Fields fields = Fields.of(Kind.RETIRED_KEY, record);
            byte[] settings = fields.bytes(1);
            fields.check(settings.length == Id.BYTES || settings.length == 1 + Integer.BYTES);
            boolean isOwner = settings.length == Id.BYTES;
            byte[] box = fields.end(fields.bytes(2, (isOwner ? 1 : 2) * Key.BYTES + Engine.OVERHEAD_BYTES));
            return engine.decrypt(key, Context.of("retired-key", settings), box)
                    .map(SecretBytes::new)
                    .map(secret -> isOwner
                            ? new Owner(Id.of(settings), secret)
                            : new Master(
                                    settings[0] == 1 ? Scheme.SIV_GCM : Scheme.SIV_CTRMAC,
                                    ByteBuffer.wrap(settings).getInt(1),
                                    secret));
        } catch (CloisterException e) {
            return Optional.empty(); // Anyone can plant a record here.
        }
    }

    private static Key retiringKey(SecretBytes secret, Engine engine) {
        try (SecretBytes key = new SecretBytes(
                Id.hash(Context.of("retiring-key", secret.expose())).bytes())) {
            return engine.importKey(key.expose());
        }
    }
}
